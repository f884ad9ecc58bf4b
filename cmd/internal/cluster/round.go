package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/sandtable/sandtable/league/jobs"
)

const (
	// A job is cut to take about jobTime, beside which its trip costs little, and has at most maxGames.
	jobTime  = 250 * time.Millisecond
	maxGames = 256
	// attempts is how often a job is tried before it is set aside.
	attempts = 5
	// strandedJobs is how many jobs with bots may wait while no worker takes any.
	strandedJobs = 64
)

// A round is a batch in progress. One goroutine runs it, and others play and check its jobs.
type round struct {
	*Coordinator
	batch jobs.Batch
	// left counts the games that are not yet in a job.
	left int
	// open holds the jobs that are with the server or a worker, by id.
	open map[string]*ticket
	// idle holds our own threads that have no job.
	idle []int
	// tasks counts the goroutines that have yet to send to done, and checks those that check a result.
	tasks, checks int
	done          chan func() error
}

// A ticket follows a job that has been posted.
type ticket struct {
	job   jobs.Job
	label label
	lane  lane
	// packed is the order's body, unless that is one of the files.
	packed []byte
	files  []jobs.File
	// rejections counts its results that were not sound.
	rejections int
}

// Run plays a batch on its own threads, and keeps the workers' threads fed beside them.
func (c *Coordinator) Run(ctx context.Context, batch jobs.Batch) error {
	c.batches++
	r := &round{Coordinator: c, batch: batch, left: batch.Games, open: map[string]*ticket{}, done: make(chan func() error)}
	for thread := range batch.Threads {
		r.idle = append(r.idle, thread)
	}
	playing, cancel := context.WithCancel(ctx)
	err := r.run(playing)
	cancel()
	for range r.tasks {
		<-r.done
	}
	ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), farewellTime)
	defer cancel()
	if len(r.open) > 0 {
		_ = c.queue.jobs.Purge(ctx) // Any that stay are played for nothing.
	}
	c.tidy(ctx)
	return err
}

func (r *round) run(ctx context.Context) error {
	for {
		if err := r.feed(ctx); err != nil || r.left == 0 && len(r.open) == 0 && r.tasks == 0 {
			return err
		}
		reports := r.reports
		if r.checks >= runtime.GOMAXPROCS(0) {
			reports = nil
		}
		var err error
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case report := <-reports:
			err = r.settle(ctx, report)
		case finish := <-r.done:
			r.tasks--
			err = finish()
		case <-r.ticker.C:
			err = r.watch(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// spawn does some work on another goroutine, and then finishes it on this one.
func (r *round) spawn(work func() error, finish func(error) error) {
	r.tasks++
	go func() {
		err := work()
		r.done <- func() error { return finish(err) }
	}()
}

// feed gives work to our idle threads, and tops the queue up.
func (r *round) feed(ctx context.Context) error {
	for len(r.idle) > 0 {
		job := r.next()
		if job == nil {
			job = r.reclaim()
		}
		if job == nil {
			break
		}
		r.play(ctx, job)
	}
	for r.hasRoom() {
		job := r.next()
		if job == nil {
			break
		}
		if err := r.issue(ctx, &ticket{job: job}); err != nil {
			return err
		}
	}
	return nil
}

// next cuts the next job. Jobs shrink towards the end of a batch, so that all
// threads finish together (guided self-scheduling: Polychronopoulos and Kuck, 1987).
func (r *round) next() jobs.Job {
	if r.left == 0 {
		return nil
	}
	limit := 1
	if pace := r.pace[r.batch.Kind]; pace > 0 {
		threads := max(r.batch.Threads+r.threads[plain], 1)
		limit = max(min(int(jobTime/pace), r.left/(2*threads), maxGames), 1)
	}
	job := r.batch.Next(limit)
	if job == nil {
		r.left = 0
	} else {
		r.left -= job.Games()
	}
	return job
}

// hasRoom allows two jobs for each thread of the workers: one in hand, and one waiting.
func (r *round) hasRoom() bool {
	open, room := r.openByLane(), [laneCount]int{2 * r.threads[plain], 2 * r.threads[bots]}
	if r.batch.Threads == 0 {
		room[plain] += 2
	}
	if room[bots] == 0 {
		room[bots] = strandedJobs
	}
	return !r.broken && len(r.open) < maxJobs && open[plain] < room[plain] && open[bots] < room[bots]
}

func (r *round) openByLane() (count [laneCount]int) {
	for _, t := range r.open {
		count[t.lane]++
	}
	return count
}

func (r *round) play(ctx context.Context, job jobs.Job) {
	thread, start := r.idle[0], time.Now()
	r.idle = slices.Delete(r.idle, 0, 1)
	r.spawn(func() error { return job.Play(ctx, thread) }, func(err error) error {
		r.idle = append(r.idle, thread)
		if err == nil {
			r.count(report{label: label{Worker: here, Time: time.Since(start)}}, job)
		}
		return err
	})
}

func (r *round) count(done report, job jobs.Job) {
	r.tally.add(time.Now(), done.Worker, job.Games(), done.size, done.Time)
	pace := done.Time / time.Duration(job.Games())
	// One slow job cuts the next ones short at once, but they grow back gradually.
	r.pace[r.batch.Kind] = max(pace, r.pace[r.batch.Kind]/8*7+pace/8)
}

// reclaim takes back a job that no worker holds, so that a run with threads of its
// own never waits for workers. It plays only what this process posted.
func (r *round) reclaim() jobs.Job {
	if r.broken {
		for id, t := range r.open {
			delete(r.open, id)
			return t.job
		}
	}
	for lane, open := range r.openByLane() {
		if open == 0 {
			continue
		}
		fetched, err := r.queue.lanes[lane].FetchNoWait(1)
		if err != nil {
			return nil
		}
		for msg := range fetched.Messages() {
			_ = msg.Ack()
			if about, _ := readLabel(msg); r.open[about.Job] != nil {
				defer delete(r.open, about.Job)
				return r.open[about.Job].job
			}
		}
	}
	return nil
}

// issue posts a job under a new id, which voids any result to come for an earlier one.
func (r *round) issue(ctx context.Context, t *ticket) error {
	order, err := t.job.Order()
	if err != nil {
		return err
	}
	if t.packed, err = pack(order.Body); err != nil {
		return err
	}
	t.label, t.files, t.lane = label{Job: rand.Text(), Kind: r.batch.Kind, Games: t.job.Games()}, order.Files, plain
	if order.Bots {
		t.lane = bots
	}
	if len(t.packed) > min(r.room(), jobBytes/maxJobs) {
		file := jobs.NewFile(t.packed)
		t.label.Object, t.files, t.packed = file.Hash, append(t.files, file), nil
	}
	r.open[t.label.Job] = t
	if !r.broken {
		r.note(ctx, r.post(ctx, t))
	}
	return nil
}

// post puts a job in the queue, unless it is there.
func (r *round) post(ctx context.Context, t *ticket) error {
	if err := r.share(ctx, t.files); err != nil {
		return err
	}
	err := r.publish(ctx, r.jobSubject(t.lane, t.label.Job), t.label, t.packed, jetstream.WithExpectLastSequencePerSubject(0))
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok && refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence {
		return nil
	}
	return err
}

// note takes the outcome of an exchange with the server. After a failure the next watch mends the queue.
func (r *round) note(ctx context.Context, err error) {
	if r.broken = err != nil; r.broken && ctx.Err() == nil && r.conn.IsConnected() {
		r.complain("waiting for the queue: %v", err)
	}
}

// watch looks after the queue, and reports progress.
func (r *round) watch(ctx context.Context) error {
	if r.Progress != nil {
		r.Progress(r.Status())
	}
	if r.reconnected.Swap(false) || r.broken {
		r.note(ctx, r.mend(ctx))
		return r.lost()
	}
	err := r.survey(ctx)
	for _, t := range r.open {
		if err == nil {
			err = r.share(ctx, t.files)
		}
	}
	r.note(ctx, err)
	switch open := r.openByLane(); {
	case err != nil || r.batch.Threads > 0:
	case r.threads[plain]+r.threads[bots] == 0:
		r.complain("waiting for workers")
	case open[bots] > 0 && time.Since(r.botsSeen) > 4*claimTime:
		r.complain("games with bots are waiting for a worker that has them, and was started with --allow-exec")
	}
	return nil
}

// mend gives the server again whatever it has lost.
func (r *round) mend(ctx context.Context) error {
	if _, err := r.createQueue(ctx, r.storage); err != nil {
		return err
	}
	for hash, file := range r.shared {
		r.shared[hash] = sharedFile{batch: file.batch}
	}
	for _, t := range r.open {
		if err := r.post(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

// settle deals with a worker's answer. Only the first to an open job counts.
func (r *round) settle(ctx context.Context, answer report) error {
	t := r.open[answer.Job]
	delete(r.open, answer.Job)
	switch {
	case t == nil && answer.Verdict == played:
		r.tally.dropped += answer.Games
	case t == nil:
	case answer.Verdict == returned:
		return r.issue(ctx, t)
	case answer.Verdict == failed:
		return r.setAside(t, fmt.Errorf("on the worker %s: %s", answer.Worker, answer.Reason), answer.body)
	case answer.fault != nil:
		return r.reject(ctx, t, answer.Worker, answer.fault)
	default:
		r.checks++
		r.spawn(func() error { return t.job.Accept(answer.body) }, func(err error) error {
			if r.checks--; err != nil {
				return r.reject(ctx, t, answer.Worker, err)
			}
			r.count(answer, t.job)
			return nil
		})
	}
	return nil
}

func (r *round) reject(ctx context.Context, t *ticket, worker string, fault error) error {
	cause := fmt.Errorf("a result from the worker %s is refused: %s", worker, printable(fault.Error(), maxReason))
	if t.rejections++; t.rejections == attempts {
		return r.setAside(t, cause, nil)
	}
	r.complain("%v", cause)
	return r.issue(ctx, t)
}

func (r *round) setAside(t *ticket, cause error, detail []byte) error {
	r.tally.setAside += t.job.Games()
	r.log.Warn().Msgf("a job of %d games is set aside after %d attempts: %v", t.job.Games(), attempts, cause)
	return t.job.SetAside(cause, detail)
}
