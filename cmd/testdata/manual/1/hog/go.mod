module example.com/hog

go 1.26.0
