package bot

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	manifestName     = "bot.yaml"
	manifestVersion  = "1"
	maxManifestBytes = 16 << 10
)

// A manifest is a bot.yaml. Its commands are for the shell.
type manifest struct{ run, build string }

// manifestKeys has, after the keys that count, those that authors add for people to read.
var manifestKeys = []string{"run", "build", "version", "name", "author", "description"}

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
	m, err := parseManifest(text.Bytes())
	if err != nil {
		return m, fmt.Errorf("%s: %w", manifestName, err)
	}
	return m, nil
}

func parseManifest(text []byte) (manifest, error) {
	if len(text) > maxManifestBytes {
		return manifest{}, fmt.Errorf("it may have at most %d KiB", maxManifestBytes>>10)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return manifest{}, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return manifest{}, err
	}
	if len(document.Content) != 1 || document.Content[0].Kind != yaml.MappingNode {
		return manifest{}, errors.New(`it needs a line such as "run: python3 bot.py", with a space after the colon`)
	}
	values := map[string]string{}
	for pair := range slices.Chunk(document.Content[0].Content, 2) {
		key, value := strings.ToLower(pair[0].Value), pair[1]
		_, twice := values[key]
		switch {
		case !slices.Contains(manifestKeys, key):
			return manifest{}, fmt.Errorf("line %d: there is no key %.40q; it takes run and build", pair[0].Line, key)
		case twice:
			return manifest{}, fmt.Errorf("line %d: %s is given twice", pair[0].Line, key)
		case value.Kind != yaml.ScalarNode || strings.ContainsRune(value.Value, 0):
			return manifest{}, fmt.Errorf("line %d: %s must be text, as you would type it in a shell", pair[0].Line, key)
		case value.Tag == "!!null":
			values[key] = ""
		default:
			values[key] = strings.TrimSpace(value.Value)
		}
	}
	switch {
	case values["version"] != "" && values["version"] != manifestVersion:
		return manifest{}, fmt.Errorf("version is that of the file's format, which this release reads as %s, and not %.20q",
			manifestVersion, values["version"])
	case values["run"] == "":
		return manifest{}, errors.New(`it needs run, the command that starts the bot, as in "run: python3 bot.py"`)
	}
	return manifest{run: values["run"], build: values["build"]}, nil
}
