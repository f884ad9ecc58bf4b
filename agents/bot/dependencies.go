package bot

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// A bot's play also depends on files that its command does not name. They are found by
// reading, since a bot must be known before it runs: the imports of its scripts, the
// programs that they start, and the code in its folders. What merely lies beside it is
// left out, as that is often another bot, a log or the league itself.

// The extensions of files, by what they are to a bot.
var (
	shellFiles  = strings.Fields(".sh .bash .zsh .bat .cmd .ps1")
	scriptFiles = strings.Fields(".py .pyw .js .mjs .cjs .ts .rb .lua .pl .pm .r .jl .php")
	javaFiles   = strings.Fields(".class .jar")
	builtFiles  = strings.Fields(".pyz .pyd .so .dylib .dll .exe .wasm .go .java .kt .scala .rs .cs .c .h .cc .cpp")
	weightFiles = strings.Fields(".safetensors .onnx .pt .pth .npy .npz .pkl .h5 .keras .bin .nnue .gguf")
	// settingFiles count only where a script is seen to read them, since bots write such files too.
	settingFiles = strings.Fields(".json .yaml .yml .toml .ini .cfg .conf .txt .csv .dat")
	playFiles    = slices.Concat(shellFiles, scriptFiles, javaFiles, builtFiles, weightFiles)
)

const (
	// maxScriptBytes is the size of the longest file that is read for what it uses.
	maxScriptBytes = 1 << 20
	// maxFolderEntries ends the walk of a folder, such as a whole home, that is no bot's own.
	maxFolderEntries = 20_000
	// maxScripts and maxRoots end a search that has strayed into a large library.
	maxScripts = 500
	maxRoots   = 32
)

func hasExtension(path string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// A finder gathers the files that a command uses.
type finder struct {
	// roots are the folders from which relative names may start: the working folder first.
	roots []string
	files []string
	// seen holds the files and folders that are taken, and read the scripts that are followed.
	seen, read map[string]bool
}

// findDependencies returns the files that a command, run in dir, names or leads to.
func findDependencies(dir string, words []string) []string {
	f := &finder{roots: []string{dir}, seen: map[string]bool{}, read: map[string]bool{}}
	f.command(words, dir)
	return f.files
}

func (f *finder) addRoot(dir string) {
	if !slices.Contains(f.roots, dir) && len(f.roots) < maxRoots {
		f.roots = append(f.roots, dir)
	}
}

// resolve returns all that a name may stand for, in a file that lies in a folder.
func (f *finder) resolve(name, from string) []string {
	if name == "" {
		return nil
	}
	if filepath.IsAbs(name) {
		return []string{filepath.Clean(name)}
	}
	paths := []string{filepath.Join(from, name)}
	for _, root := range f.roots {
		paths = append(paths, filepath.Join(root, name))
	}
	return paths
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0
}

// isSystem reports whether a path belongs to the operating system, whose updates change no bot.
func isSystem(path string) bool {
	inside := func(dir string) bool { return strings.HasPrefix(filepath.ToSlash(path)+"/", dir+"/") }
	if runtime.GOOS == "windows" {
		return holds(os.Getenv("SystemRoot"), path)
	}
	return slices.ContainsFunc(strings.Fields("/bin /sbin /usr/bin /usr/sbin /lib /usr/lib /dev /proc /sys"), inside)
}

// command follows the words of a command.
func (f *finder) command(words []string, from string) {
	launched := true
	for i, word := range words {
		before := ""
		if i > 0 {
			before = words[i-1]
		}
		name, value, assigns := strings.Cut(word, "=")
		switch {
		case isLog(words, i):
		case before == "cd":
			f.searchPath(word, from, nil)
		case slices.Contains(classPathWords, before):
			f.searchPath(word, from, javaFiles)
		case before == "-m":
			f.pythonModule(word, from)
			f.pythonModule(word+".__main__", from)
		case before == "-c":
			f.shell(word, from)
			f.python(word, from)
		case assigns && slices.Contains(classPathWords, name):
			f.searchPath(value, from, javaFiles)
		case assigns && strings.HasSuffix(name, "PATH"):
			f.searchPath(value, from, nil)
		case assigns:
			f.word(value, from, false)
		default:
			f.word(word, from, interpreter.MatchString(filepath.Base(before)) || before == "run")
			if launched {
				f.program(word)
			}
			launched = launched && (slices.Contains(launchers, filepath.Base(word)) || launcherOption.MatchString(word))
		}
	}
}

var (
	classPathWords = []string{"-cp", "-classpath", "--class-path", "CLASSPATH"}
	// launchers run the command that follows them and their options.
	launchers = strings.Fields("exec env nice nohup stdbuf taskset timeout time command then else do")
	// An interpreter may itself be a script, of a version manager, whose insides are no bot's.
	interpreter    = regexp.MustCompile(`^(python|pypy|py|node|deno|bun|ruby|perl|lua|julia|java|go|uv|pyenv)[\d.]*(\.exe)?$`)
	launcherOption = regexp.MustCompile(`^[-\d]`)
)

// program follows a bare name to PATH.
func (f *finder) program(name string) {
	if filepath.Base(name) != name {
		return
	}
	for _, root := range f.roots[1:] {
		if isExecutable(filepath.Join(root, name)) {
			f.file(filepath.Join(root, name))
		}
	}
	if path, err := exec.LookPath(name); err == nil {
		f.file(path)
	}
}

// word follows a word that may be a file, a folder or a Java class. A folder that holds the
// whole bot, such as ".", holds much else, and so counts only if it is what is run.
func (f *finder) word(word, from string, run bool) {
	for _, path := range f.resolve(word, from) {
		f.file(path)
		if run || !holds(path, from) && !holds(path, f.roots[0]) && path != os.TempDir() {
			f.folder(path, playFiles)
		}
	}
	class := filepath.Join(f.roots[0], strings.ReplaceAll(word, ".", "/")+".class")
	if isFile(class) {
		f.folder(f.roots[0], javaFiles)
	}
}

func holds(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// searchPath follows a list of folders and archives, and takes the files in them that have one of some extensions.
func (f *finder) searchPath(list, from string, extensions []string) {
	for _, name := range filepath.SplitList(list) {
		for _, path := range f.resolve(strings.TrimSuffix(name, "*"), from) {
			f.file(path)
			if isFolder(path) && !isSystem(path) {
				f.addRoot(path)
				f.folder(path, extensions)
			}
		}
	}
}

func (f *finder) folder(root string, extensions []string) {
	key := root + strings.Join(extensions, "")
	if len(extensions) == 0 || f.seen[key] || isSystem(root) || !isFolder(root) {
		return
	}
	f.seen[key] = true
	entries := 0
	// What cannot be listed is skipped. With the separator, a link to a folder is followed.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		entries++
		switch {
		case entries > maxFolderEntries:
			return fs.SkipAll
		case err != nil || entries == 1:
		case entry.IsDir() && (entry.Name()[0] == '.' || entry.Name() == "__pycache__"):
			return fs.SkipDir
		case entry.Name() == "__main__.py" && hasExtension(path, extensions):
			f.file(path)
		case entry.Name()[0] != '.' && hasExtension(path, extensions):
			f.take(path)
		}
		return nil
	})
}

// take adds a file, and reports whether it is one.
func (f *finder) take(path string) bool {
	if !f.seen[path] && !isSystem(path) && isFile(path) {
		f.seen[path], f.files = true, append(f.files, path)
	}
	return f.seen[path]
}

// file takes a file, and follows what it uses if it is a script.
func (f *finder) file(path string) {
	if !f.take(path) || f.read[path] || len(f.read) == maxScripts || interpreter.MatchString(filepath.Base(path)) {
		return
	}
	mayBeScript := filepath.Ext(path) == "" || hasExtension(path, shellFiles) || hasExtension(path, scriptFiles)
	if info, err := os.Stat(path); err != nil || !mayBeScript || info.Size() > maxScriptBytes {
		return
	}
	f.read[path] = true
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if content, err := os.ReadFile(path); err == nil && !slices.Contains(content, 0) {
		f.script(path, string(content))
	}
}
