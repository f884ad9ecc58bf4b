# What each standard card costs, unless its entry gives points of its own. Zouaves pay 20 more.
rules: acw
points:
  militia company: 42
  militia regiment: 60
  militia brigade: 95
  line company: 57
  line regiment: 80
  line brigade: 138
  veteran company: 92
  veteran regiment: 116
  veteran brigade: 182
  cavalry troop: 55
  cavalry regiment: 100
  officer: 50
  cannon: 72
  zombie company: 38
  zombie regiment: 65
  zombie brigade: 90
