# How passages are indexed, ranked and declined.
budget: 2000
