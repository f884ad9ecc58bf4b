package agents

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/google/shlex"

	"github.com/sandtable/sandtable/agents/internal/process"
)

// A program is the command of an exec spec, found on this machine.
type program struct {
	command  process.Command
	identity string
}

func findProgram(spec, command, dir string) (*program, error) {
	words, err := shlex.Split(command)
	if err != nil {
		return nil, &SpecError{spec, "the command ends inside quotes, or with a backslash"}
	}
	if len(words) == 0 || words[0] == "" {
		return nil, &SpecError{spec, `it needs a command, as in "exec:python3 bot.py"`}
	}
	p := &program{command: process.Command{Args: words[1:]}}
	if p.command.Dir, err = filepath.Abs(dir); err == nil {
		p.command.Path, err = p.findExecutable(words[0])
	}
	if err == nil {
		p.identity, err = p.identify()
	}
	if err != nil {
		return nil, fmt.Errorf("agent %q: %w", spec, err)
	}
	return p, nil
}

// findExecutable looks for a bare name on PATH, and for any other from the program's folder.
func (p *program) findExecutable(name string) (string, error) {
	bare := filepath.Base(name) == name
	if !bare {
		name = p.locate(name)
	}
	path, err := exec.LookPath(name)
	switch {
	case err == nil:
		return path, nil
	case bare && isFile(p.locate(name)):
		return "", fmt.Errorf("%s is not on PATH; for the file in this folder write ./%[1]s, or put its interpreter first", name)
	case errors.Is(err, fs.ErrPermission) && isFile(name):
		return "", fmt.Errorf(`%s is not executable; make it so, or name its interpreter, as in "exec:python3 bot.py"`, name)
	case errors.Is(err, exec.ErrNotFound) && bare:
		return "", fmt.Errorf("the bot cannot start: there is no program %s on PATH", name)
	}
	return "", fmt.Errorf("the bot cannot start: %w", err)
}

func (p *program) locate(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(p.command.Dir, path)
}

// identify returns the command with each file in it replaced by its hash. That
// goes for the FILE of an argument such as --weights=FILE too.
func (p *program) identify() (string, error) {
	words := []string{"exec"}
	for _, word := range append([]string{p.command.Path}, p.command.Args...) {
		prefix, path := "", word
		if flag, value, found := strings.Cut(word, "="); found && !isFile(p.locate(word)) {
			prefix, path = strconv.Quote(flag+"="), value
		}
		if !isFile(p.locate(path)) {
			words = append(words, strconv.Quote(word))
			continue
		}
		sum, err := hashFile(p.locate(path))
		if err != nil {
			return "", err
		}
		words = append(words, fmt.Sprintf("%s%.12x", prefix, sum))
	}
	return strings.Join(words, " "), nil
}

// isFile is false for folders, and for pipes and devices, which hashing would drain.
func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func hashFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return nil, err
	}
	return hash.Sum(nil), nil
}
