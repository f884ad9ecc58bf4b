module example.com/skirmish

go 1.26.0

require github.com/sandtable/sandtable v0.0.0

replace github.com/sandtable/sandtable => ../..
