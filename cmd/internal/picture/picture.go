// Package picture shows a position without a browser: as text, and as an image.
package picture

import (
	"encoding/json"
	"image"
	"strings"
	"sync"

	"git.sr.ht/~sbinet/gg"
	"go.yaml.in/yaml/v4"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/scene"
)

// Every picture has one size, so that a game's pictures make a video.
const (
	width, height = 960, 720
	margin        = 16

	paper = "#f4efe4"
	ink   = "#26221c"
)

// Draw returns the scene of a seat's view or, in a game without scenes, a picture of its text.
func Draw(view env.State, viewer env.Seat, text func() (string, error)) (*image.RGBA, error) {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	c := canvas{gg.NewContextForRGBA(pixels)}
	c.SetHexColor(paper)
	c.Clear()
	if drawer, ok := view.(scene.Drawer); ok {
		return pixels, c.drawScene(new(drawer.Scene(viewer)))
	}
	words, err := text()
	if err != nil {
		return nil, err
	}
	return pixels, c.drawText(words)
}

type canvas struct{ *gg.Context }

var typeface = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gomono.TTF) })

// setType sets the size of the letters, in pixels.
func (c canvas) setType(size float64) error {
	font, err := typeface()
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(font, &opentype.FaceOptions{Size: size, DPI: 72})
	if err == nil {
		c.SetFontFace(face)
	}
	return err
}

// drawText sets the lines as large as they fit. Those that would be too small to read are cut off.
func (c canvas) drawText(text string) error {
	const advance, leading, smallest, largest = 0.6, 1.2, 7, 32
	lines, columns := strings.Split(strings.TrimSpace(text), "\n"), 1
	for _, line := range lines {
		columns = max(columns, len(line))
	}
	size := min((width-2*margin)/advance/float64(columns), (height-2*margin)/leading/float64(len(lines)))
	size = min(max(size, smallest), largest)
	if err := c.setType(size); err != nil {
		return err
	}
	c.SetHexColor(ink)
	for i, line := range lines {
		c.DrawString(line, margin, margin+size*(1+leading*float64(i)))
	}
	return nil
}

// Text writes a bot's view as YAML, with a line for each field or for each item of a field.
func Text(view any) (string, error) {
	data, err := json.Marshal(view)
	if err != nil {
		return "", err
	}
	var document yaml.Node
	if err := yaml.Load(data, &document); err != nil {
		return "", err
	}
	restyle(&document, -1, false)
	text, err := yaml.Dump(&document, yaml.WithIndent(2), yaml.WithLineWidth(-1))
	return string(text), err
}

// restyle drops JSON's brackets from the view and from its lists of anything but
// numbers. Only those lists' items keep their quotes, so that a board's rows line up.
func restyle(node *yaml.Node, depth int, item bool) {
	if !item || depth != 2 || node.Kind != yaml.ScalarNode {
		node.Style = 0
	}
	for _, child := range node.Content {
		restyle(child, depth+1, node.Kind == yaml.SequenceNode)
	}
	if node.Kind == yaml.ScalarNode || depth < 1 {
		return
	}
	if depth > 1 || len(node.Content) == 0 || node.Content[0].Tag == "!!int" || node.Content[0].Tag == "!!float" {
		node.Style = yaml.FlowStyle
	}
}
