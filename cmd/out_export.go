package cmd

import (
	"bytes"
	"io"
	"os"
	"regexp"

	"github.com/sandtable/sandtable/league/store"
)

// exportOpenings match the first exportOpeningBytes of what a league exports, in each format.
var exportOpenings = map[store.Format]*regexp.Regexp{
	store.CSV:  regexp.MustCompile(`^white,black,result`),
	store.PGN:  regexp.MustCompile(`^(\[Event |$)`),
	store.JSON: regexp.MustCompile(`^\{"format":"sandtable-league"`),
	store.HTML: regexp.MustCompile(`(?s)^<!doctype html>.*<title>([^<]*: )?standings</title>`),
}

const exportOpeningBytes = 4096

// An exportOutput is the file of 'league export', which may refresh an export of its own kind without --force.
type exportOutput struct {
	output
	// cautious is set if the file there may yet be someone's own results, which look like an export.
	cautious bool
}

func (a *app) claimExport(path string, format store.Format) (exportOutput, error) {
	refresh := !a.force && opensWith(path, exportOpenings[format])
	out := exportOutput{
		output:   output{path: path, replace: a.force || refresh},
		cautious: refresh && (format == store.CSV || format == store.PGN),
	}
	return out, out.check()
}

func opensWith(path string, opening *regexp.Regexp) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || opening == nil {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, exportOpeningBytes))
	return err == nil && opening.Match(start)
}

func (o exportOutput) write(content []byte) error {
	if o.cautious {
		old, err := os.ReadFile(o.path)
		if err != nil {
			return err
		}
		if !keepsEveryLine(old, content) {
			return existsError(o.path + ", with results that this export lacks,")
		}
	}
	return o.output.write(content)
}

// keepsEveryLine reports whether fresh has each line of old, at least as often.
func keepsEveryLine(old, fresh []byte) bool {
	missing := map[string]int{}
	for line := range bytes.Lines(old) {
		missing[string(line)]++
	}
	for line := range bytes.Lines(fresh) {
		if missing[string(line)] > 1 {
			missing[string(line)]--
		} else {
			delete(missing, string(line))
		}
	}
	return len(missing) == 0
}
