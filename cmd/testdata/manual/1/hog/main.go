package main

import (
	"embed"
	"io/fs"
	"log"

	"example.com/hog/hog"
	"github.com/sandtable/sandtable/cmd"
)

//go:embed data
var data embed.FS

func main() {
	files, err := fs.Sub(data, "data")
	if err != nil {
		log.Fatal(err)
	}
	cmd.Main(hog.New(files))
}
