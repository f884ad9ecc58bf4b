package dataset

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/sandtable/sandtable/env"
)

const formatVersion = 1

// A file is a data set being written. Its arrays wait in spool files until it is finished.
type file struct {
	Summary
	job     Job
	columns []column
	reasons []string
}

// A column is an array with a row for each decision. A row is padded to the array's shape.
type column struct {
	*array
	value func(d *decision, g *game) any
}

// newFile keeps its spool files on the disk of a folder.
func newFile(j Job, folder string) (*file, error) {
	f := &file{job: j}
	f.declare()
	for _, c := range f.columns {
		if err := c.open(folder); err != nil {
			f.close()
			return nil, err
		}
	}
	return f, nil
}

func (f *file) declare() {
	info, features := f.job.Game.Scenario.Info(), f.job.Game.Rules.Features
	add := func(name, dtype string, shape []int, row func(*decision, *game) any) {
		f.columns = append(f.columns, column{&array{name: name, dtype: dtype, shape: shape}, row})
	}
	ones := func(n int) []int8 { return slices.Repeat([]int8{1}, n) }
	entityWidth := len(features.Entities)

	add("globals", npFloat32, []int{len(features.Globals)}, func(d *decision, _ *game) any { return d.Globals })
	add("entities", npFloat32, []int{info.MaxEntities, entityWidth}, func(d *decision, _ *game) any {
		return d.Entities
	})
	add("entity_mask", npInt8, []int{info.MaxEntities}, func(d *decision, _ *game) any {
		return ones(len(d.Entities) / max(entityWidth, 1))
	})
	add("menu", npFloat32, []int{info.MaxMenu, len(features.Menu)}, func(d *decision, _ *game) any { return d.Menu })
	add("menu_links", npInt32, []int{info.MaxMenu, 2}, func(d *decision, _ *game) any {
		links := slices.Repeat([]int32{env.NoEntity}, 2*info.MaxMenu)
		for i, link := range d.Links {
			links[2*i], links[2*i+1] = link.Actor, link.Target
		}
		return links
	})
	add("action_mask", npInt8, []int{info.MaxMenu}, func(d *decision, _ *game) any { return ones(len(d.Links)) })
	add("action", npInt32, nil, func(d *decision, _ *game) any { return int32(d.Entry) })
	add("policy", npFloat32, []int{info.MaxMenu}, func(d *decision, _ *game) any { return d.Policy })
	add("value", npFloat32, nil, func(d *decision, _ *game) any { return float32(d.Value) })
	add("outcome", npFloat32, nil, func(d *decision, g *game) any { return float32(g.Scores[d.seat]) })
	add("seat", npInt8, nil, func(d *decision, _ *game) any { return int8(d.seat) })
	add("agent", npInt8, nil, func(d *decision, _ *game) any { return int8(d.player) })
	add("game", npInt32, nil, func(*decision, *game) any { return int32(f.Games) })
}

func (f *file) add(g *game) error {
	for _, c := range f.columns {
		for i := range g.decisions {
			if err := c.add(c.value(&g.decisions[i], g)); err != nil {
				return err
			}
		}
	}
	f.Games++
	f.Decisions += len(g.decisions)
	f.reasons = append(f.reasons, g.Reason)
	if g.Reason == "forfeit" {
		f.Forfeits++
	}
	return nil
}

func (f *file) finish(out io.Writer) error {
	j := f.job
	about, err := json.Marshal(map[string]any{
		"sandtable_dataset": formatVersion, "rules": j.Game.Rules.Name, "rules_version": j.Game.Rules.Version,
		"scenario": j.Game.Scenario, "seed": j.Seed, "agents": []string{j.Players[0].Spec, j.Players[1].Spec},
		"identities": []string{j.Players[0].Identity, j.Players[1].Identity},
	})
	if err != nil {
		return err
	}
	features := j.Game.Rules.Features
	members := []member{
		texts{"metadata", []string{string(about)}, true}, texts{name: "reason", values: f.reasons},
		texts{name: "global_names", values: features.Globals}, texts{name: "entity_names", values: features.Entities},
		texts{name: "menu_names", values: features.Menu},
	}
	for _, c := range f.columns {
		members = append(members, c.array)
		f.Bytes += c.bytes()
	}
	return writeArchive(out, members)
}

// close frees the spool files.
func (f *file) close() {
	for _, c := range f.columns {
		_ = c.spool.Close()
	}
}
