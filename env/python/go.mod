// This file keeps the Python package out of the Go module above it.
module github.com/sandtable/sandtable/env/python

go 1.26.0
