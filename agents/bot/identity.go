package bot

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// These match a flag or a file that is plainly for what a bot writes.
var (
	logFlag = regexp.MustCompile(`(?i)^--?(log|out|output)([-_]?(file|dir|path|to))?$`)
	logFile = regexp.MustCompile(`(?i)^\S*\.(log|err)$`)
)

// identify returns the command with each file in it replaced by its hash. That goes for the
// FILE of an argument such as --weights=FILE too. One more hash stands for the files that
// these lead to, if there are any.
func (p *Program) identify() (string, error) {
	words := append([]string{p.command.Path}, p.command.Args...)
	identity, named := []string{"exec"}, map[string]bool{}
	for i, word := range words {
		prefix, path := "", p.locate(word)
		if flag, value, found := strings.Cut(word, "="); found && !isFile(path) {
			prefix, path = strconv.Quote(flag+"="), p.locate(value)
		}
		if !isFile(path) || isLog(words, i) && !isExecutable(path) {
			identity = append(identity, strconv.Quote(word))
			continue
		}
		sum, err := hashFile(path)
		if err != nil {
			return "", err
		}
		identity, named[path] = append(identity, prefix+sum), true
	}
	var sums []string
	for _, path := range findDependencies(p.command.Dir, words) {
		// One that cannot be read is none that the bot reads.
		if sum, err := hashFile(path); err == nil && !named[path] {
			sums = append(sums, sum)
		}
	}
	if len(sums) > 0 {
		identity = append(identity, fmt.Sprintf("uses=%.12x", sha256.Sum256([]byte(strings.Join(sums, " ")))))
	}
	return strings.Join(identity, " "), nil
}

// isLog reports whether a word of a command names what the bot writes.
func isLog(words []string, i int) bool {
	if i == 0 {
		return false
	}
	flag, _, _ := strings.Cut(words[i], "=")
	afterLogFlag := logFlag.MatchString(words[i-1]) && !hasExtension(words[i], playFiles)
	return afterLogFlag || logFlag.MatchString(flag) || logFile.MatchString(words[i])
}

// isFile is false for folders, and for pipes and devices, which hashing would drain.
func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

const (
	// A file is not hashed again while its size and time stay the same, if it is large and
	// was old enough for a change to show in that time.
	largeFile   = 256 << 10
	settledTime = 3 * time.Second
)

type knownFile struct {
	info os.FileInfo
	sum  string
}

var knownFiles sync.Map

func hashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if value, ok := knownFiles.Load(path); ok {
		known := value.(knownFile)
		if os.SameFile(info, known.info) && info.Size() == known.info.Size() &&
			info.ModTime().Equal(known.info.ModTime()) {
			return known.sum, nil
		}
	}
	settled := time.Since(info.ModTime()) > settledTime
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	sum := fmt.Sprintf("%.12x", hash.Sum(nil))
	if info.Size() >= largeFile && settled {
		knownFiles.Store(path, knownFile{info, sum})
	}
	return sum, nil
}
