rules: hog
goal: 30
