// Package engine is the Go half of the Python package in env/python. It answers
// requests on a pipe, and holds the environments and states that they name.
//
// The protocol is private, and both halves must have the same version. The
// engine first writes a greeting. A request is a line of JSON, and then as many
// 32-bit floats as that says. A reply is two 32-bit lengths, then so many bytes of JSON,
// then so many bytes of arrays. All numbers are in the machine's own byte order.
//
// The engine never calls Python. Where it needs a network's or an opponent's
// answer, its reply asks for that, and the next request brings it.
package engine

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unsafe"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/env/games"
)

const greeting = "sandtable engine 3\n"

const replyBufferBytes = 256 << 10

// A request has the fields of every operation, each of which reads a few.
type request struct {
	Op string
	// Release lists states that the caller has dropped since its last request.
	Release []int

	Options options
	// Env or State names a position. State counts where it is not 0.
	Env, State int
	// Source is the state to copy.
	Source int
	// Indices picks states of a batch, and Count is how many to sample.
	Indices []int
	Count   int

	Seed   *string
	Starts []*start
	// Actions has one for each environment, and Action is a state's.
	Actions []sentAction
	Action  sentAction
	// Auto has a step reset the environments whose episodes are over.
	Auto     bool
	Snapshot snapshot
	Text     string
	Steps    int

	SelfPlay selfPlayOptions
	// Floats counts the numbers that follow the line: a network's answers.
	Floats  int
	answers []float32

	// These are from the bot protocol.
	Game     string
	Seat     env.Seat
	Scenario json.RawMessage
	Events   []env.Event
	Position json.RawMessage
}

// A reply is a value for encoding/json, and arrays.
type reply struct {
	value  any
	arrays [][]byte
}

// A failure is the reply to a request that failed. Its kind picks the Python exception.
type failure struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	Rule    string `json:"rule"`
}

var errNeedsReset = errors.New("no episode is going on: call reset")

// An opponentError is a failure of the opponent that is no forfeit.
type opponentError struct{ error }

func describe(err error) *failure {
	f := &failure{Kind: "value", Message: err.Error()}
	if refusal, ok := errors.AsType[*env.Refusal](err); ok {
		f.Kind, f.Rule = "illegal", refusal.Rule
	} else if _, ok := errors.AsType[opponentError](err); ok {
		f.Kind = "engine"
	} else if errors.Is(err, errNeedsReset) {
		f.Kind = "reset"
	}
	return f
}

// A server holds what one Python object has made.
type server struct {
	catalogue *games.Catalogue
	setting
	// batch steps the episodes.
	batch     *env.Batch
	episodes  []*episode
	states    map[int]*sampledState
	batches   map[int]stateBatch
	lastState int
	// spare holds released states and seen the last batch's timesteps, for their memory.
	spare    stateBatch
	seen     []*timestep
	selfPlay *selfPlay
	// network is of the model file that was last asked for.
	network     *nn.Judge
	networkFile modelFile
}

// Serve answers requests until the input or ctx ends. The end of the input also
// stops the work in hand, so that the engine never outlives its caller.
func Serve(ctx context.Context, catalogue *games.Catalogue, in io.Reader, out io.Writer) error {
	s := &server{
		catalogue: catalogue, batch: env.BatchOf(nil, 1),
		states: map[int]*sampledState{}, batches: map[int]stateBatch{},
	}
	defer s.close()
	ctx, cancel := context.WithCancelCause(ctx)
	s.ctx = ctx
	defer cancel(nil)
	requests := make(chan *request)
	go func() { cancel(read(ctx, in, requests)) }()

	if _, err := io.WriteString(out, greeting); err != nil {
		return err
	}
	replies := bufio.NewWriterSize(out, replyBufferBytes)
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case r := <-requests:
			answer, err := s.answer(r)
			if ctx.Err() == nil {
				if err := write(replies, answer, err); err != nil {
					return err
				}
			}
		}
	}
	if err := context.Cause(ctx); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func read(ctx context.Context, in io.Reader, requests chan<- *request) error {
	for lines := bufio.NewReader(in); ; {
		r, err := readRequest(lines)
		if err != nil {
			return err
		}
		select {
		case requests <- r:
		case <-ctx.Done():
			return nil
		}
	}
}

func readRequest(in *bufio.Reader) (*request, error) {
	line, err := in.ReadBytes('\n')
	if err != nil {
		return nil, err
	}
	r := new(request)
	if err := json.Unmarshal(line, r); err != nil {
		return nil, err
	}
	r.answers = make([]float32, r.Floats)
	_, err = io.ReadFull(in, bytesOf(r.answers))
	return r, err
}

func write(out *bufio.Writer, answer reply, failed error) error {
	var head struct {
		Value   any      `json:"value"`
		Failure *failure `json:"failure,omitempty"`
	}
	if failed != nil {
		answer, head.Failure = reply{}, describe(failed)
	}
	head.Value = answer.value
	text, err := json.Marshal(head)
	if err != nil {
		return err
	}
	size := 0
	for _, array := range answer.arrays {
		size += len(array)
	}
	// Flush reports the error of any of these writes.
	_ = binary.Write(out, binary.NativeEndian, []uint32{uint32(len(text)), uint32(size)})
	_, _ = out.Write(text)
	for _, array := range answer.arrays {
		_, _ = out.Write(array)
	}
	return out.Flush()
}

// bytesOf returns the memory of an array.
func bytesOf[T float32 | uint64 | env.Link](values []T) []byte {
	size := len(values) * int(unsafe.Sizeof(*new(T)))
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), size)
}

func (s *server) answer(r *request) (reply, error) {
	for _, id := range r.Release {
		s.release(id)
	}
	switch r.Op {
	case "games":
		var names []string
		for _, rules := range s.catalogue.All() {
			names = append(names, rules.Name)
		}
		return reply{value: names}, nil
	case "open":
		return s.open(r.Options)
	case "reset":
		return s.reset(r.Starts)
	case "step":
		return s.step(r.Actions, r.Auto)
	case "respond":
		return s.takeFunctionsActions(r.Actions)
	case "sample each":
		return s.sampleEpisodes(r.Seed)
	case "begin self-play":
		s.beginSelfPlay(r.SelfPlay, r.Seed)
		return reply{}, nil
	case "self-play":
		return s.selfPlay.goOn(r.answers)
	case "self-play's work":
		return s.selfPlay.work(), nil
	case "time self-play":
		return s.runSelfPlay(r.SelfPlay, r.Steps)
	case "time states":
		s.runStates(s.batches[r.State], r.Steps)
		return reply{}, nil
	case "batch":
		return s.runBatch(s.ctx, r.Steps)
	case "model":
		return reply{}, s.loadModel(r.Text, s.game.Rules)
	case "read model":
		return s.readModel(r.Text)
	case "join":
		return s.join(r.Game, r.Scenario, r.Seat, r.Options.Raster)
	}
	if r.State != 0 {
		if w := s.states[r.State]; w != nil {
			return s.answerState(w, r)
		}
		if batch := s.batches[r.State]; batch != nil {
			return s.answerBatch(batch, r)
		}
		return reply{}, fmt.Errorf("there is no state %d", r.State)
	}
	if r.Env < 0 || r.Env >= len(s.episodes) {
		return reply{}, fmt.Errorf("there is no environment %d", r.Env)
	}
	return s.answerEpisode(s.episodes[r.Env], r)
}

func (s *server) close() {
	if s.selfPlay != nil {
		s.selfPlay.close()
	}
	_ = s.batch.Each(func(i int) error {
		e := s.episodes[i]
		if e.opponent == nil {
			return nil
		}
		return e.opponent.Close()
	})
}
