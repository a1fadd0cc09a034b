# Which folders of a source hold no documents, and when one source is another that has moved.

# A digest passes these folders by, and counts them, unless one is named as a source. A folder is of a kind if
# it meets every condition of one of that kind's signs. Each is a list of patterns for a whole name, in any case:
#   named   its own name
#   holds   something directly in it
#   beside  something in the folder above it
# A name that people give their own folders, such as "build", never counts alone.
pass_by: true
kinds:
  installed packages:
    - named: [node_modules, bower_components, jspm_packages, site-packages, dist-packages, __pypackages__,
              "*.dist-info", "*.egg-info", elm-stuff]
    - {named: [vendor], holds: [autoload.php, modules.txt]}
    - {named: [vendor], beside: [composer.json, go.mod, Cargo.toml, Gemfile]}
    - {named: [Pods], beside: [Podfile]}
    - {named: [Carthage], beside: [Cartfile]}
    - {named: [deps], beside: [mix.exs]}
    - {named: [renv], beside: [renv.lock]}
  virtual environments:
    - holds: [pyvenv.cfg, conda-meta]
  build folders:
    - {named: [build, dist, out, coverage], beside: [package.json]}
    - {named: [build, dist], beside: [pyproject.toml, setup.py]}
    - {named: [build], beside: [build.gradle, build.gradle.kts, pubspec.yaml, CMakeLists.txt, "*.xcodeproj"]}
    - {named: ["*build*", out], holds: [CMakeCache.txt, build.ninja, meson-info]}
    - {named: [target], beside: [Cargo.toml, pom.xml, build.sbt, project.clj]}
    - {named: [bin, obj], beside: ["*.csproj", "*.fsproj", "*.vbproj"]}
    - {named: [_build], beside: [conf.py, mix.exs, dune-project]}
    - named: [CMakeFiles, DerivedData]
  caches:
    - holds: [CACHEDIR.TAG]

# A source that is gone has moved to a folder whose files are new to the project, if
moved:
  found: 0.5  # more than this share of its files are there, unchanged or edited under the same name,
  unchanged: 0.25  # and at least this share of those are unchanged

# For the estimate of `list` and `digest --dry-run`.
scans:
  paged: [pdf, tif, tiff]  # these files are looked into,
  sampled_pages: 50  # at so many pages, evenly spread
  pictures: [png, jpg, jpeg, bmp, gif, webp, heic, heif, avif]  # these count as one page each
  seconds_a_page: 4  # on one core; a dense page takes longer, and a photo without text far less
