package terrain_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/kit/sheet"
	"github.com/sandtable/sandtable/env/kit/table"
	"github.com/sandtable/sandtable/env/kit/terrain"
)

func readDeployment(text string) (terrain.Deployment, error) {
	file := struct {
		sheet.Mark
		Deployment terrain.Deployment `json:"deployment"`
	}{Deployment: terrain.Deployment{Depth: 12 * sheet.Inch, Gap: 24 * sheet.Inch}}
	if err := (env.File{Name: "t.yaml", Text: []byte("deployment: " + text)}).Decode("toy", &file); err != nil {
		return file.Deployment, err
	}
	return file.Deployment, file.Deployment.Check(size, file.Mark)
}

func TestDeploymentsGiveTheirZones(t *testing.T) {
	at := func(x, y table.Length) table.Point { return table.Point{X: x * table.Inch, Y: y * table.Inch} }
	for _, c := range []struct {
		text    string
		in, out table.Point
		facing  table.Angle
		gap     table.Length
	}{
		{"{}", at(70, 11), at(70, 12), table.North, 24},
		{"{from: Long Edges, gap: 30}", at(70, 8), at(70, 9), table.North, 30},
		{"{from: short edges}", at(11, 46), at(12, 46), table.East, 48},
		{"{from: corners}", at(44, 2), at(30, 14), 56, 24},
		{"{zones: [[[0, 0], [0, 10], [20, 0]], [[0, 30], [20, 30], [0, 40]]]}", at(2, 2), at(12, 4), table.North, 20},
	} {
		d, err := readDeployment(c.text)
		if err != nil {
			t.Fatal(c.text, err)
		}
		zones := d.Zones(size)
		if z := zones[0]; !z.Holds(c.in, table.Inch) || z.Holds(c.out, table.Inch) || z.Facing != c.facing {
			t.Errorf("%s: the zone is %v, facing %d", c.text, z.Shape, z.Facing)
		}
		if off := zones.Gap() - c.gap*table.Inch; off.Abs() > table.Inch/20 {
			t.Errorf("%s: the zones are %v apart", c.text, zones.Gap())
		}
		rng := rand.New(rand.NewPCG(1, 2))
		for i := range 200 {
			z, p := zones[i%2], at(table.Length(rng.IntN(73)), table.Length(rng.IntN(49)))
			if !z.Holds(z.Clamp(p, table.Inch), table.Inch) {
				t.Fatalf("%s: %v is clamped to outside the zone", c.text, p)
			}
		}
		text, _ := json.Marshal(d)
		again, err := readDeployment(string(text))
		if err != nil || !reflect.DeepEqual(again.Zones(size), zones) {
			t.Errorf("%s does not load back: %v", text, err)
		}
	}
}

func TestBadDeploymentsAreRefused(t *testing.T) {
	const two = "zones: [[[0, 0], [0, 10], [20, 0]], [[0, 30], [20, 30], [0, 40]]]"
	for text, want := range map[string]string{
		"{gap: 47}":                  "no room",
		"{from: corners, depth: 10}": `take no "depth"`,
		"{from: middle}":             "middle",
		"{gap: 3, " + two + "}":      "take no",
		"{zones: [[[0, 0], [0, 10], [20, 0]], [[1, 1], [20, 30], [0, 40]]]}":  "overlap",
		"{zones: [[[0, 0], [0, 10], [99, 0]], [[0, 30], [20, 30], [0, 40]]]}": "off the table",
		"{zones: [[[0, 0], [0, 10]], [[0, 30], [20, 30], [0, 40]]]}":          "three corners",
	} {
		if _, err := readDeployment(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, and not %q", text, err, want)
		}
	}
}
