package bot

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/sandtable/sandtable/agents/bot/internal/process"
)

// A Program is a bot: a command that is found on this machine, a submitted bot, or a connected one.
type Program struct {
	// Identity stands for all that decides its play. Paths are no part of it.
	Identity string
	// Just one of these is set.
	command   process.Command
	submitted *submission
	remote    *remote
}

// A CommandError says what is wrong with a command as written, whatever files there are.
type CommandError string

func (e CommandError) Error() string { return string(e) }

// Find splits a command into words as a shell would, and finds its program. The bot
// runs in dir, from which relative paths start.
func Find(command, dir string) (*Program, error) {
	if runtime.GOOS == "windows" {
		command = keepBackslashes(command)
	}
	words, err := shellquote.Split(command)
	if err != nil {
		return nil, CommandError("the command ends inside quotes, or with a backslash")
	}
	if len(words) == 0 || words[0] == "" {
		return nil, CommandError(`it needs a command, as in "exec:python3 bot.py"`)
	}
	p := &Program{command: process.Command{Args: words[1:]}}
	p.command.Dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	p.command.Path, err = p.findExecutable(words[0])
	if err != nil {
		return nil, err
	}
	p.Identity, err = p.identify()
	return p, err
}

// keepBackslashes escapes the backslashes of Windows's paths, so that splitting a command leaves
// them in. One before a double quote still escapes that.
func keepBackslashes(command string) string {
	var kept strings.Builder
	var quote byte
	for i := 0; i < len(command); i++ {
		c := command[i]
		kept.WriteByte(c)
		switch {
		case c == '\\' && quote != '\'' && strings.HasPrefix(command[i+1:], `"`):
			kept.WriteByte('"')
			i++
		case c == '\\' && quote != '\'':
			kept.WriteByte(c)
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		}
	}
	return kept.String()
}

// findExecutable looks for a bare name on PATH, and for any other from the program's folder.
func (p *Program) findExecutable(name string) (string, error) {
	bare := filepath.Base(name) == name
	if !bare {
		name = p.locate(name)
	}
	path, err := exec.LookPath(name)
	switch {
	case err == nil:
		return path, nil
	case bare && isFile(p.locate(name)):
		return "", fmt.Errorf("%s is not on PATH; for the file in this folder write ./%[1]s, "+
			"or put its interpreter first", name)
	case errors.Is(err, fs.ErrPermission) && isFile(name):
		return "", fmt.Errorf(`%s is not executable; make it so, or name its interpreter, `+
			`as in "exec:python3 bot.py"`, name)
	case errors.Is(err, exec.ErrNotFound) && bare:
		return "", fmt.Errorf("the bot cannot start: there is no program %s on PATH", name)
	}
	return "", fmt.Errorf("the bot cannot start: %w", err)
}

func (p *Program) locate(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(p.command.Dir, path)
}
