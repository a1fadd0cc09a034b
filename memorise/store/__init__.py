"""What memorise keeps on disk: the home folder, its projects, their blobs and the published memory."""
