"""How each kind of stage turns the manifests that it needs into its own: a module for each `per`."""
