# Rules of the relations step.
extensible: []
