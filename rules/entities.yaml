# Rules of the entities step.
extensible: []
