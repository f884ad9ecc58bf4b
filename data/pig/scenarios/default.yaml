rules: pig
