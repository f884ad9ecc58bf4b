package bot

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/sandtable/sandtable/agents/bot/internal/process"
)

// The test binary is also every faulty bot: "BINARY test-bot HABIT".
// It leaves by syscall.Exit, as os.Exit(0) lingers under the race detector.
func init() {
	if len(os.Args) == 3 && os.Args[1] == "test-bot" {
		runTestBot(os.Args[2])
		syscall.Exit(0)
	}
}

func testBinary() string {
	path, err := os.Executable()
	if err != nil {
		panic(err)
	}
	return path
}

type testBotRequest struct {
	ID      int
	Type    string
	Seat    int
	Menu    []string
	Preview json.RawMessage
}

// runTestBot takes the last menu entry, and is sound but for one habit. A habit
// such as "act:crash" shows in replies to one type, and "seat 0 act:crash" only in that seat.
func runTestBot(habit string) {
	when, what, _ := strings.Cut(habit, ":")
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	seat, count := -1, 0
	in := bufio.NewScanner(os.Stdin)
	in.Buffer(nil, 1<<24)
	for in.Scan() {
		var r testBotRequest
		if err := json.Unmarshal(in.Bytes(), &r); err != nil {
			panic(err)
		}
		count++
		reply := map[string]any{"id": r.ID}
		switch r.Type {
		case "hello":
			reply["name"] = "test"
		case "start":
			seat = r.Seat
		case "act":
			reply["action"] = r.Menu[len(r.Menu)-1]
		}
		shows := ""
		if when == "any" || when == r.Type || when == fmt.Sprintf("seat %d %s", seat, r.Type) {
			shows = what
		}
		misbehave(shows, r, in.Text(), count, reply, out)
	}
	if what == "linger" {
		time.Sleep(time.Minute)
	}
}

func misbehave(habit string, r testBotRequest, line string, count int, reply map[string]any, out *bufio.Writer) {
	format := "%s\n"
	switch habit {
	case "crash":
		fmt.Fprintln(os.Stderr, "out of cheese")
		os.Exit(3)
	case "close":
		os.Stdout.Close()
		time.Sleep(time.Minute)
	case "hang":
		time.Sleep(time.Minute)
	case "slow":
		for spent := time.Duration(0); spent < 60*time.Millisecond; {
			spent += process.Cost(func() { sha256.Sum256(make([]byte, 1<<16)) })
		}
	case "quit":
		defer syscall.Exit(0)
	case "silent":
		return
	case "strict":
		if strings.Contains(line, `"from_a_later_release":`) {
			os.Exit(1)
		}
	case "count":
		reply["id"] = count
	case "longest", "overlong":
		text, _ := json.Marshal(reply)
		format = "%s" + strings.Repeat(" ", 1<<20-len(text)) + map[string]string{"longest": "\r\n", "overlong": " \n"}[habit]
	case "twice":
		format = "%s\n%[1]s\n"
	case "windows":
		format = "\uFEFF\r\n%s\r\n"
	case "no newline":
		format = "%s"
	case "try forever":
		reply = map[string]any{"id": r.ID, "try": "roll"}
	case "shout":
		reply["want"] = []string{"observation"}
		// Games read actions in any letter case, so this is legal but not on the menu.
		if action, ok := reply["action"].(string); ok && r.Preview == nil {
			reply["action"], reply["try"] = nil, action
		} else if ok {
			reply["action"] = strings.ToUpper(action)
		}
	case "study":
		fmt.Fprintln(os.Stderr, line)
		reply["want"] = []string{"observation"}
		if r.Type == "act" && r.Preview == nil {
			reply["action"], reply["try"] = nil, "fly"
		}
	default:
		if literal, ok := strings.CutPrefix(habit, "say "); ok {
			format = strings.ReplaceAll(literal, "ID", fmt.Sprint(r.ID)) + "\n%.0s"
		}
	}
	text, _ := json.Marshal(reply)
	fmt.Fprintf(out, format, text)
	if habit != "buffer" {
		out.Flush()
	}
}
