package train_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/sandtable/sandtable/env/games"
	"github.com/sandtable/sandtable/train"
)

func ExampleRun() {
	game, err := games.New().Open("pig", nil)
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	status, err := train.Run(context.Background(), train.Settings{Game: game, Dir: dir, Games: 50, Workers: 1, Seed: "7"})
	fmt.Println(filepath.Base(status.Model), status.Snapshot, err)
	// Output: model.safetensors net-50 <nil>
}
