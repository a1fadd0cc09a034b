# Rules of the graph step.
extensible: []
