package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// protocol changes with the layout of a queue, its messages, or the orders and
// results inside them. Every version keeps the name of the stream of jobs, its
// metadata and the subject of notices, by which a worker is turned away. Tests change it.
var protocol = "2"

const protocolKey = "sandtable_protocol"

// The bounds of a queue.
const (
	maxJobs     = 4096
	maxThreads  = 16384
	jobBytes    = 64 << 20
	resultBytes = 256 << 20
	objectBytes = 1 << 30
	// objectLife clears away what a killed process left in the object store.
	objectLife = time.Hour
)

// claimTime is how long a job stays with a worker that gives no sign of life. Tests shorten it.
var claimTime = 5 * time.Second

// A lane is the jobs that one kind of worker takes.
type lane int

const (
	plain lane = iota
	bots
	laneCount
)

// String holds the protocol, so that a worker of another one can never take a job.
func (l lane) String() string { return [laneCount]string{"plain", "bots"}[l] + "-v" + protocol }

// names gives the names on the server of one queue's parts.
type names string

func (n names) store(part string) string   { return fmt.Sprintf("sandtable-%s-%s", string(n), part) }
func (n names) subject(part string) string { return fmt.Sprintf("sandtable.%s.%s", string(n), part) }

// jobSubject gives each job a subject of its own, so that the server can tell whether it holds it.
func (n names) jobSubject(l lane, id string) string {
	return n.subject("jobs." + l.String() + "." + id)
}

// A queue is handles on a work queue of jobs, one of results, and an object store.
// They go by name, so they outlast a queue that is made anew.
type queue struct {
	jobs    jetstream.Stream
	lanes   [laneCount]jetstream.Consumer
	objects jetstream.ObjectStore
	// results is for the coordinator alone.
	results jetstream.Consumer
}

// A storage says how the server keeps a queue.
type storage struct {
	medium   jetstream.StorageType
	replicas int
}

// clusterReplicas is the fewest copies with which a queue outlasts the loss of a node.
const clusterReplicas = 3

// createQueue makes whatever parts of the queue are missing.
func (l *connection) createQueue(ctx context.Context, kept storage) (_ *queue, err error) {
	ctx, cancel := l.attempt(ctx, requestTime)
	defer cancel()
	q := new(queue)
	q.objects, err = l.js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{
		Bucket: l.store("objects"), Storage: kept.medium, Replicas: kept.replicas, MaxBytes: objectBytes, TTL: objectLife,
	})
	if err != nil {
		return nil, err
	}
	results, err := l.workQueue(ctx, kept, jetstream.StreamConfig{
		Name: l.store("results"), Subjects: []string{l.subject("results")}, MaxBytes: resultBytes,
	})
	if err != nil {
		return nil, err
	}
	q.results, err = results.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		// A result that is lost with a node is sent again after this time.
		Durable: "coordinator", AckWait: requestTime,
	})
	if err != nil {
		return nil, err
	}
	q.jobs, err = l.workQueue(ctx, kept, jetstream.StreamConfig{
		Name: l.store("jobs"), Subjects: []string{l.subject("jobs.>")}, MaxBytes: jobBytes,
		Metadata: map[string]string{protocolKey: protocol},
	})
	for lane := range laneCount {
		if err == nil {
			q.lanes[lane], err = q.jobs.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
				Durable: lane.String(), FilterSubject: l.jobSubject(lane, "*"),
				AckWait: claimTime, MaxAckPending: maxJobs, MaxWaiting: maxThreads,
			})
		}
	}
	return q, err
}

// workQueue finds a stream or creates it. A full one refuses new messages, and keeps the old.
func (l *connection) workQueue(ctx context.Context, kept storage, config jetstream.StreamConfig) (jetstream.Stream, error) {
	stream, err := l.js.Stream(ctx, config.Name)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	config.Storage, config.Replicas = kept.medium, kept.replicas
	config.Retention, config.Discard, config.MaxMsgs = jetstream.WorkQueuePolicy, jetstream.DiscardNew, 2*maxJobs
	// An acknowledgement names its message by number, and a late one must not hit
	// a message of a stream that has since been made anew.
	config.FirstSeq = uint64(time.Now().UnixMicro())
	return l.js.CreateStream(ctx, config)
}

// A protocolError is the protocol of a queue that is not ours.
type protocolError string

func (e protocolError) Error() string {
	return fmt.Sprintf("this worker speaks protocol %s, and the coordinator %.20s: use the same release on both",
		protocol, string(e))
}

// findQueue returns the queue that a coordinator has made.
func (l *connection) findQueue(ctx context.Context) (_ *queue, err error) {
	ctx, cancel := l.attempt(ctx, requestTime)
	defer cancel()
	q := new(queue)
	if q.jobs, err = l.js.Stream(ctx, l.store("jobs")); err != nil {
		return nil, err
	}
	if theirs := q.jobs.CachedInfo().Config.Metadata[protocolKey]; theirs != protocol {
		return nil, protocolError(theirs)
	}
	for lane := range laneCount {
		if q.lanes[lane], err = q.jobs.Consumer(ctx, lane.String()); err != nil {
			return nil, err
		}
	}
	q.objects, err = l.js.ObjectStore(ctx, l.store("objects"))
	return q, err
}

// deleteQueue leaves nothing on a server that goes on.
func (l *connection) deleteQueue(ctx context.Context) error {
	return errors.Join(
		l.js.DeleteStream(ctx, l.store("jobs")),
		l.js.DeleteStream(ctx, l.store("results")),
		l.js.DeleteObjectStore(ctx, l.store("objects")),
	)
}
