package train

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/nn/learner"
	"github.com/sandtable/sandtable/env/atomicfile"
)

// A checkpoint file is one line, of this form, and then a zstd frame, whose
// checksum finds damage. That holds gob values: a checkpoint, and then its replay
// buffer in packs of samples, so that a large one is never copied whole. In
// version 1 each sample is a gob value of its own.
const (
	checkpointHeader  = "sandtable-checkpoint %d\n"
	checkpointVersion = 2
	packSamples       = 256
)

// A checkpoint is all that a run needs to go on exactly as it would have. Its
// field names are part of the file format.
type checkpoint struct {
	// What the run is. A resume must agree with these.
	Recipe       config
	RulesVersion int
	// Scenarios has the hash of the game's scenario and of each in the mix, Opponents
	// the identity of each opponent, and From the hash of the first model, if any.
	Scenarios, Opponents []string
	From                 string
	// Names has the name of each scenario, and Shipped the hash of the game's built-in scenarios and armies.
	Names   []string
	Shipped string

	// How far it is.
	Iterations, Games, Samples int
	Seconds, RatingSeconds     float64
	Snapshots                  []snapshot
	// MetricsBytes and BoardBytes are how much of the two logs belongs to it.
	MetricsBytes, BoardBytes int64

	// Model and Average are model files: the weights that learn, and those that are played.
	Model, Average []byte
	Optimiser      []byte
	// Past holds the model files of the opponent of that name, the oldest first.
	// The next joins them at iteration PastDue.
	Past    [][]byte
	PastDue int
	Next    storedPlan
	// replay is the search method's replay buffer: its recent samples, as a ring.
	replay []*learner.Sample
}

// A storedPlan is a [plan] with its models as files. The zero value is none.
type storedPlan struct {
	Games int
	Model []byte
	Past  [][]byte
}

func (p plan) stored() (s storedPlan, err error) {
	if p.model == nil {
		return s, nil
	}
	for _, model := range p.frozen {
		s.Past = append(s.Past, model.file.Content)
	}
	s.Games = p.games
	s.Model, err = p.model.Bytes()
	return s, err
}

func (s storedPlan) plan() (p plan, err error) {
	if s.Model == nil {
		return p, nil
	}
	if p.model, err = nn.Read(s.Model); err != nil {
		return p, err
	}
	p.games = s.Games
	p.frozen, err = readFrozen(s.Past)
	return p, err
}

// write replaces the file at once, or leaves it as it was.
func (c *checkpoint) write(path string) error {
	file := bytes.NewBuffer(fmt.Appendf(nil, checkpointHeader, checkpointVersion))
	packer, err := zstd.NewWriter(file, zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		return err
	}
	encoder := gob.NewEncoder(packer)
	err = encoder.Encode(c)
	var pack []byte
	for samples := range slices.Chunk(c.replay, packSamples) {
		pack = pack[:0]
		previous := noSample
		for _, sample := range samples {
			pack, previous = appendSample(pack, sample, previous), sample
		}
		err = cmp.Or(err, encoder.Encode(pack))
	}
	if err := errors.Join(err, packer.Close()); err != nil {
		return err
	}
	return atomicfile.Write(path, file.Bytes(), 0o666)
}

func readCheckpoint(path string) (*checkpoint, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file := bytes.NewBuffer(content)
	var version int
	if _, err := fmt.Fscanf(file, checkpointHeader, &version); err != nil {
		return nil, fmt.Errorf("%s is not a checkpoint", path)
	}
	if version < 1 || version > checkpointVersion {
		return nil, fmt.Errorf("%s has format version %d, and this release reads up to %d",
			path, version, checkpointVersion)
	}
	unpacker, err := zstd.NewReader(file)
	if err != nil {
		return nil, err
	}
	defer unpacker.Close()
	c, decoder := new(checkpoint), gob.NewDecoder(unpacker)
	err = decoder.Decode(c)
	whole := err == nil
	for err == nil {
		if version == 1 {
			err = c.readSample(decoder)
		} else {
			err = c.readPack(decoder)
		}
	}
	if !whole || !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s is damaged (%w): start a run in another folder from this one's %s",
			path, err, modelFile)
	}
	return c, nil
}

func (c *checkpoint) readSample(decoder *gob.Decoder) error {
	sample := new(learner.Sample)
	if err := decoder.Decode(sample); err != nil {
		return err
	}
	c.replay = append(c.replay, sample)
	return nil
}

func (c *checkpoint) readPack(decoder *gob.Decoder) error {
	r := sampleReader{longest: math.MaxInt32, largest: math.MaxFloat32}
	r.err = decoder.Decode(&r.rest)
	for previous := noSample; len(r.rest) > 0 && r.err == nil; {
		sample := new(learner.Sample)
		r.sample(sample, previous)
		c.replay, previous = append(c.replay, sample), sample
	}
	return r.err
}
