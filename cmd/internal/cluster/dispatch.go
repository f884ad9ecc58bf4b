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
	// streamFileTime is how much of a stream counts as one batch, for the life of its files.
	streamFileTime = 5 * time.Second
	// paceMemory is about how many jobs the time of a game is averaged over.
	paceMemory = 8
)

// A dispatcher runs one batch. One goroutine steers it, and others play and check its jobs.
type dispatcher struct {
	*Coordinator
	batch jobs.Batch
	// left counts the games that are not yet in a job. In a stream it is 0 or the batch's Games.
	left int
	// tidied is when a stream last dropped the files that it no longer needs.
	tidied time.Time
	// open holds the jobs that are with the server or a worker, by id.
	open map[string]*postedJob
	// idle holds our own threads that have no job.
	idle []int
	// tasks counts the goroutines that have yet to send to done, and checks those that check a result.
	tasks, checks int
	done          chan func() error
}

// A postedJob follows a job that has been posted.
type postedJob struct {
	job    jobs.Job
	header header
	lane   lane
	// body is the order's, unless that is one of the files.
	body  []byte
	files []jobs.File
	// rejections counts its results that were not sound.
	rejections int
}

// Run plays a batch on its own threads, and keeps the workers' threads fed beside them.
func (c *Coordinator) Run(ctx context.Context, batch jobs.Batch) error {
	c.batches++
	d := &dispatcher{
		Coordinator: c, batch: batch, left: batch.Games, open: map[string]*postedJob{}, done: make(chan func() error),
		tidied: time.Now(),
	}
	for thread := range batch.Threads {
		d.idle = append(d.idle, thread)
	}
	playing, cancel := context.WithCancel(ctx)
	err := d.run(playing)
	cancel()
	for range d.tasks {
		<-d.done
	}
	ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	if len(d.open) > 0 {
		_ = c.queue.jobs.Purge(ctx) // Any that stay are played for nothing.
	}
	c.dropUnusedFiles(ctx)
	return err
}

func (d *dispatcher) run(ctx context.Context) error {
	for {
		if err := d.feed(ctx); err != nil || d.left == 0 && len(d.open) == 0 && d.tasks == 0 {
			return err
		}
		reports := d.reports
		if d.checks >= runtime.GOMAXPROCS(0) {
			reports = nil
		}
		var err error
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case report := <-reports:
			err = d.takeReport(ctx, report)
		case finish := <-d.done:
			d.tasks--
			err = finish()
		case <-d.batch.More:
			d.left = d.batch.Games
		case <-d.ticker.C:
			err = d.watch(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// spawn does some work on another goroutine, and then finishes it on this one.
func (d *dispatcher) spawn(work func() error, finish func(error) error) {
	d.tasks++
	go func() {
		err := work()
		d.done <- func() error { return finish(err) }
	}()
}

// feed gives work to our idle threads, and tops the queue up.
func (d *dispatcher) feed(ctx context.Context) error {
	for len(d.idle) > 0 {
		job := d.next()
		if job == nil {
			job = d.reclaim()
		}
		if job == nil {
			break
		}
		d.play(ctx, job)
	}
	for d.hasRoom() {
		job := d.next()
		if job == nil {
			break
		}
		if err := d.issue(ctx, &postedJob{job: job}); err != nil {
			return err
		}
	}
	return nil
}

// next cuts the next job. Jobs shrink towards the end of a batch, so that all
// threads finish together (guided self-scheduling: Polychronopoulos and Kuck, 1987).
func (d *dispatcher) next() jobs.Job {
	if d.left == 0 {
		return nil
	}
	limit := 1
	if pace := d.pace[d.batch.Kind]; pace > 0 {
		threads := max(d.batch.Threads+d.threads[plain], 1)
		limit = max(min(int(jobTime/pace), d.left/(2*threads), maxGames), 1)
	}
	job := d.batch.Next(limit)
	if job == nil {
		d.left = 0
	} else if d.batch.More == nil {
		d.left -= job.Games()
	}
	return job
}

// hasRoom allows two jobs for each thread of the workers: one in hand, and one waiting.
func (d *dispatcher) hasRoom() bool {
	open, room := d.openByLane(), [laneCount]int{2 * d.threads[plain], 2 * d.threads[bots]}
	if d.batch.Threads == 0 {
		room[plain] += 2
	}
	if room[bots] == 0 {
		room[bots] = strandedJobs
	}
	return !d.broken && len(d.open) < maxJobs && open[plain] < room[plain] && open[bots] < room[bots]
}

func (d *dispatcher) openByLane() (count [laneCount]int) {
	for _, t := range d.open {
		count[t.lane]++
	}
	return count
}

func (d *dispatcher) play(ctx context.Context, job jobs.Job) {
	thread, start := d.idle[0], time.Now()
	d.idle = slices.Delete(d.idle, 0, 1)
	d.spawn(func() error { return job.Play(ctx, thread) }, func(err error) error {
		d.idle = append(d.idle, thread)
		if err == nil {
			d.count(report{header: header{Worker: here, Time: time.Since(start)}}, job)
		}
		return err
	})
}

func (d *dispatcher) count(done report, job jobs.Job) {
	d.tally.add(time.Now(), done.Worker, job.Games(), len(done.body), done.Time)
	pace := done.Time / time.Duration(job.Games())
	// One slow job cuts the next ones short at once, but they grow back gradually.
	d.pace[d.batch.Kind] = max(pace, d.pace[d.batch.Kind]/paceMemory*(paceMemory-1)+pace/paceMemory)
}

// reclaim takes back a job that no worker holds, so that a run with threads of its
// own never waits for workers. It plays only what this process posted.
func (d *dispatcher) reclaim() jobs.Job {
	if d.broken {
		for id, t := range d.open {
			delete(d.open, id)
			return t.job
		}
	}
	for lane, open := range d.openByLane() {
		if open == 0 {
			continue
		}
		fetched, err := d.queue.lanes[lane].FetchNoWait(1)
		if err != nil {
			return nil
		}
		for msg := range fetched.Messages() {
			_ = msg.Ack()
			if about, _ := readHeader(msg); d.open[about.Job] != nil {
				defer delete(d.open, about.Job)
				return d.open[about.Job].job
			}
		}
	}
	return nil
}

// issue posts a job under a new id, which voids any result to come for an earlier one.
func (d *dispatcher) issue(ctx context.Context, t *postedJob) error {
	order, err := t.job.Order()
	if err != nil {
		return err
	}
	if err := checkSize(order.Body); err != nil {
		return err
	}
	t.body = order.Body
	t.header = header{Job: rand.Text(), Kind: d.batch.Kind, Games: t.job.Games()}
	t.files, t.lane = order.Files, plain
	if order.Bots {
		t.lane = bots
	}
	if len(t.body) > min(d.room(), jobBytes/maxJobs) {
		file := jobs.NewFile(t.body)
		t.header.Object, t.files, t.body = file.Hash, append(t.files, file), nil
	}
	d.open[t.header.Job] = t
	if !d.broken {
		d.note(ctx, d.post(ctx, t))
	}
	return nil
}

// post puts a job in the queue, unless it is there.
func (d *dispatcher) post(ctx context.Context, t *postedJob) error {
	if err := d.share(ctx, t.files, d.batch.More != nil); err != nil {
		return err
	}
	onlyOnce := jetstream.WithExpectLastSequencePerSubject(0)
	err := d.publish(ctx, d.jobSubject(t.lane, t.header.Job), t.header, t.body, onlyOnce)
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	if ok && (refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence ||
		refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequenceConstant) {
		return nil
	}
	return err
}

// note takes the outcome of an exchange with the server. After a failure the next watch mends the queue.
func (d *dispatcher) note(ctx context.Context, err error) {
	d.broken = err != nil
	if d.broken && ctx.Err() == nil && d.conn.IsConnected() {
		d.warn("waiting for the queue", err)
	}
}

// watch looks after the queue, and reports progress.
func (d *dispatcher) watch(ctx context.Context) error {
	if d.Progress != nil {
		d.Progress(d.Status())
	}
	if d.reconnected.Swap(false) || d.broken {
		d.note(ctx, d.repair(ctx))
		return d.lost()
	}
	if d.batch.More != nil && time.Since(d.tidied) > streamFileTime {
		d.dropUnusedFiles(ctx)
		d.batches++
		d.tidied = time.Now()
	}
	err := d.countThreads(ctx)
	for _, t := range d.open {
		if err == nil {
			err = d.share(ctx, t.files, d.batch.More != nil)
		}
	}
	d.note(ctx, err)
	switch open := d.openByLane(); {
	case err != nil || d.batch.Threads > 0:
	case d.threads[plain]+d.threads[bots] == 0:
		d.warn("waiting for workers", nil)
	case open[bots] > 0 && time.Since(d.botsSeen) > 4*claimTime:
		d.warn("games with bots are waiting for a worker that has them, and was started with --allow-exec", nil)
	}
	return nil
}

// repair gives the server again whatever it has lost.
func (d *dispatcher) repair(ctx context.Context) error {
	if _, err := d.createQueue(ctx, d.storage); err != nil {
		return err
	}
	for hash, file := range d.shared {
		d.shared[hash] = sharedFile{batch: file.batch}
	}
	for _, t := range d.open {
		if err := d.post(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

// takeReport deals with a worker's answer. Only the first to an open job counts.
func (d *dispatcher) takeReport(ctx context.Context, answer report) error {
	t := d.open[answer.Job]
	delete(d.open, answer.Job)
	switch {
	case t == nil && answer.Outcome == played:
		d.tally.dropped += answer.Games
	case t == nil:
	case answer.Outcome == returned:
		return d.issue(ctx, t)
	case answer.Outcome == failed:
		return d.setAside(t, fmt.Errorf("on the worker %s: %s", answer.Worker, answer.Reason), answer.body)
	case answer.fault != nil:
		return d.reject(ctx, t, answer.Worker, answer.fault)
	default:
		d.checks++
		d.spawn(func() error { return t.job.Accept(answer.body) }, func(err error) error {
			d.checks--
			if err != nil {
				return d.reject(ctx, t, answer.Worker, err)
			}
			d.count(answer, t.job)
			return nil
		})
	}
	return nil
}

func (d *dispatcher) reject(ctx context.Context, t *postedJob, worker string, fault error) error {
	cause := fmt.Errorf("a result from the worker %s is refused: %s", worker, printable(fault.Error(), maxReason))
	t.rejections++
	if t.rejections == attempts {
		return d.setAside(t, cause, nil)
	}
	d.warn("a job will be played again", cause)
	return d.issue(ctx, t)
}

func (d *dispatcher) setAside(t *postedJob, cause error, detail []byte) error {
	d.tally.setAside += t.job.Games()
	d.log.Warn().Err(cause).Int("games", t.job.Games()).Int("attempts", attempts).Msg("a job is set aside")
	return t.job.SetAside(cause, detail)
}
