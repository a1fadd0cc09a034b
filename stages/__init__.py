"""The stages of memorise: plain functions from inputs and rules to outputs.

`rules/pipeline.yaml` names them and their order. This package is internal; what users may rely on
is exported by `memorise`.
"""

IS_MEMORISE = True  # lets `memorise` notice when a user's own `stages.py` shadows this package
