//go:build unix

package bot

import (
	"syscall"
	"testing"
	"time"
)

func cpuTime(b *testing.B, who int) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(who, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkBotExchange plays Pig between the Go starter and random. The referee's
// work counts, and so does the start of the bot and its keeper.
func BenchmarkBotExchange(b *testing.B) {
	program, err := Find(buildGoStarter(b), "")
	if err != nil {
		b.Fatal(err)
	}
	agent := program.NewAgent(Clock{})
	host, bot := cpuTime(b, syscall.RUSAGE_SELF), cpuTime(b, syscall.RUSAGE_CHILDREN)
	for n := 0; b.Loop(); n++ {
		if _, forfeit := playBot(b, agent, n); forfeit != nil {
			b.Fatal(forfeit)
		}
	}
	exchanges := float64(agent.conn.id)
	agent.Close()
	host, bot = cpuTime(b, syscall.RUSAGE_SELF)-host, cpuTime(b, syscall.RUSAGE_CHILDREN)-bot
	b.ReportMetric(exchanges/b.Elapsed().Seconds(), "exchanges/s")
	b.ReportMetric(exchanges/(host+bot).Seconds(), "exchanges/cpu-s")
	b.ReportMetric(float64(host.Microseconds())/exchanges, "host-µs/exchange")
	b.ReportMetric(float64(bot.Microseconds())/exchanges, "bot-µs/exchange")
}
