package bot

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/sandtable/sandtable/env"
)

const (
	manifestName     = "bot.yaml"
	maxManifestBytes = 16 << 10
)

// A manifest is a bot.yaml. Its commands are for the shell.
type manifest struct{ run, build string }

// A manifestFile has, after the keys that count, those that authors add for people to read.
type manifestFile struct {
	Run         string `json:"run"`
	Build       string `json:"build"`
	Name        string `json:"name"`
	Author      string `json:"author"`
	Description string `json:"description"`
}

func readManifest(members []member) (manifest, error) {
	i := slices.IndexFunc(members, func(m member) bool {
		return strings.EqualFold(m.name, manifestName) || strings.EqualFold(m.name, "bot.yml")
	})
	if i < 0 {
		return manifest{}, fmt.Errorf(`it has no %s at its top, with a line such as "run: python3 bot.py"`, manifestName)
	}
	var text bytes.Buffer
	if _, err := members[i].copyTo(&text, maxManifestBytes+1); err != nil {
		return manifest{}, fmt.Errorf("%s cannot be read: %w", manifestName, err)
	}
	return parseManifest(text.Bytes())
}

func parseManifest(text []byte) (manifest, error) {
	if len(text) > maxManifestBytes {
		return manifest{}, fmt.Errorf("%s may have at most %d KiB", manifestName, maxManifestBytes>>10)
	}
	var file manifestFile
	if err := (env.File{Name: manifestName, Text: text}).Decode("bot", &file); err != nil {
		return manifest{}, err
	}
	if file.Run == "" {
		return manifest{}, fmt.Errorf(`%s needs run, the command that starts the bot, as in "run: python3 bot.py"`,
			manifestName)
	}
	return manifest{run: file.Run, build: file.Build}, nil
}
