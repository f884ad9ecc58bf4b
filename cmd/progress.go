package cmd

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	progressLogInterval = 15 * time.Second
	// barWidth is the columns that the bar takes before its status.
	barWidth = 28
)

// progress shows how far a job is: as a bar on a terminal, and elsewhere as a
// log line now and then. It is for one goroutine at a time.
type progress struct {
	app    *app
	job    string
	bar    *progressbar.ProgressBar
	logged time.Time
}

// newProgress starts the display. The caller calls finish before it prints.
func (a *app) newProgress(job string) *progress {
	p := &progress{app: a, job: job, logged: time.Now()}
	if a.showsProgressBar() {
		p.bar = progressbar.NewOptions(1000,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(job),
			progressbar.OptionSetWidth(16),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)
	}
	return p
}

// set shows the share that is done, from 0 to 1, and a short status. A job
// without an end passes 0.
func (p *progress) set(share float64, status string) {
	if p.bar != nil {
		// A line that wraps cannot be drawn over.
		if width, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 2*barWidth {
			status = fmt.Sprintf("%.*s", width-barWidth, status)
		}
		p.bar.Describe(status)
		_ = p.bar.Set(min(int(share*1000), 999))
	} else if time.Since(p.logged) >= progressLogInterval {
		p.logged = time.Now()
		p.app.log.Info().Str("job", p.job).Int("percent", int(100*share)).Str("status", status).Msg("progress")
	}
}

// games returns what shows the games that are played of a total.
func (p *progress) games(total int) func(played int) {
	return func(played int) { p.set(float64(played)/float64(total), fmt.Sprintf("%d games", played)) }
}

func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
