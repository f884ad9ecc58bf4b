package bot

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// script follows what a script uses, by its language.
func (f *finder) script(path, text string) {
	first, _, _ := strings.Cut(text, "\n")
	runsWith := func(interpreter string) bool {
		return strings.HasPrefix(first, "#!") && strings.Contains(first, interpreter)
	}
	dir, extension := filepath.Dir(path), strings.ToLower(filepath.Ext(path))
	switch {
	case strings.HasPrefix(extension, ".py") || runsWith("python"):
		text = docstring.ReplaceAllString(text, "")
		f.addRoot(dir)
		f.quoted(text, dir, ".py")
		f.python(text, dir)
	case hasExtension(path, shellFiles) || runsWith("sh"):
		f.shell(text, dir)
	case extension != "" || strings.HasPrefix(first, "#!"):
		f.quoted(text, dir, extension)
	}
}

var (
	// ownFolder matches the ways in which a shell script names a folder: $(dirname "$0"), $HERE, %~dp0.
	ownFolder = regexp.MustCompile("\\$\\((?:[^()]|\\([^()]*\\))*\\)|`[^`]*`|\\$\\{[^}]*\\}|\\$\\w+|%~dp0")
	// shellNoise matches comments and where output goes.
	shellNoise     = regexp.MustCompile(`(?m)(^|\s)#.*$|\d?>>?&?\s*\S+|\btee\b[^|;&\n]*`)
	shellSeparator = regexp.MustCompile(`[\n;|&]+`)
)

// idleCommands name files without using them.
var idleCommands = strings.Fields("echo printf [ test mkdir rm touch")

// unknownText stands for a variable, so that what follows it can be taken as a relative name.
const unknownText = "\x01"

// shell follows the commands of a shell script.
func (f *finder) shell(text, from string) {
	text = strings.NewReplacer("\\\r\n", " ", "\\\n", " ", "\r", "").Replace(text)
	text = ownFolder.ReplaceAllString(shellNoise.ReplaceAllString(text, " "), unknownText)
	relative := strings.NewReplacer(unknownText+"/", "./", unknownText, "")
	for _, line := range shellSeparator.Split(text, -1) {
		words, err := shellquote.Split(line)
		if err != nil || strings.Contains(line, `\`) {
			words = strings.Fields(strings.NewReplacer(`"`, "", `'`, "", `\`, "/").Replace(line))
		}
		for i := range words {
			words[i] = relative.Replace(words[i])
		}
		if len(words) > 0 && (words[0] == "." || words[0] == "source") {
			words = words[1:]
		}
		if len(words) > 0 && !slices.Contains(idleCommands, words[0]) {
			f.command(words, from)
		}
	}
}

var (
	pythonImport = regexp.MustCompile(`(?m)(?:^|[;:])\s*(?:from\s+([\w.]+)\s+)?import\s+(\([^)]*\)|[\w., \t*]+)`)
	docstring    = regexp.MustCompile(`(?s)""".*?"""|'''.*?'''`)
	pythonName   = regexp.MustCompile(`[\w.]+`)
)

// python follows import statements.
func (f *finder) python(text, from string) {
	for _, statement := range pythonImport.FindAllStringSubmatch(text, -1) {
		parent := statement[1]
		if parent != "" {
			f.pythonModule(parent, from)
		}
		if parent != "" && !strings.HasSuffix(parent, ".") {
			parent += "."
		}
		for part := range strings.SplitSeq(statement[2], ",") {
			if name := pythonName.FindString(part); name != "" {
				f.pythonModule(parent+name, from)
			}
		}
	}
}

// pythonModule takes a module and the packages that it is in.
func (f *finder) pythonModule(name, from string) {
	absolute := strings.TrimLeft(name, ".")
	path := strings.Repeat("../", max(len(name)-len(absolute)-1, 0))
	for part := range strings.SplitSeq(absolute, ".") {
		path = filepath.Join(path, part)
		for _, base := range f.resolve(path, from) {
			f.file(base + ".py")
			f.file(filepath.Join(base, "__init__.py"))
			for _, pattern := range []string{".so", ".*.so", ".pyd", ".*.pyd"} {
				built, _ := filepath.Glob(base + pattern)
				for _, file := range built {
					f.file(file)
				}
			}
		}
	}
}

var (
	quotedText = regexp.MustCompile(`"([^"\n]{1,200})"|'([^'\n]{1,200})'`)
	// What a line of a script does, by its words.
	importCue = regexp.MustCompile(`require|import|include|source|dofile|\bfrom\b`)
	pathCue   = regexp.MustCompile(`sys\.path|package\.path|LOAD_PATH|use lib`)
	runCue    = regexp.MustCompile(`(?i)(popen|spawn|exec|system|subprocess)[\w.]*\s*\(`)
	readCue   = regexp.MustCompile(`(?i)load|read|open|require|import`)
	writeCue  = regexp.MustCompile(`(?i)write|dump|save|append|log|["'][wax]b?\+?["']`)
)

// quoted follows the strings of a script that name files: code, weights, and settings that it reads.
func (f *finder) quoted(text, from, extension string) {
	for line := range strings.Lines(text) {
		if code := strings.TrimSpace(line); strings.HasPrefix(code, "#") || strings.HasPrefix(code, "//") {
			continue
		}
		for _, match := range quotedText.FindAllStringSubmatch(line, -1) {
			f.literal(match[1]+match[2], line, from, extension)
		}
	}
}

func (f *finder) literal(name, line, from, extension string) {
	// A name may be the end of a path that the script puts together.
	for _, path := range slices.Concat(f.resolve(name, from), f.resolve(strings.TrimPrefix(name, "/"), from)) {
		isSetting := hasExtension(path, settingFiles) && readCue.MatchString(line)
		if (isSetting || hasExtension(path, playFiles) || isExecutable(path)) && !writeCue.MatchString(line) {
			f.file(path)
		}
		if importCue.MatchString(line) {
			f.file(path)
			f.file(path + extension)
			f.file(filepath.Join(path, "index"+extension))
		}
		if pathCue.MatchString(line) && isFolder(path) {
			f.addRoot(path)
		}
	}
	if importCue.MatchString(line) {
		for _, path := range f.resolve(strings.ReplaceAll(name, ".", "/"), from) {
			f.file(path + extension)
		}
	}
	if runCue.MatchString(line) && strings.Contains(name, " ") {
		f.shell(name, from)
	}
}
