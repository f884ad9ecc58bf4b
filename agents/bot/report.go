package bot

import (
	"fmt"
	"strings"

	"github.com/sandtable/sandtable/env"
)

// Failures counts the checks that failed.
func Failures(findings []Finding) (failed int) {
	for _, finding := range findings {
		if finding.Status == "failed" {
			failed++
		}
	}
	return failed
}

// Report sets out findings as text, each failure with its evidence.
func Report(findings []Finding) string {
	var text strings.Builder
	for _, finding := range findings {
		fmt.Fprintf(&text, "%-8s %s", finding.Status, finding.Name)
		detail, more, _ := strings.Cut(finding.Detail, "\n")
		if detail != "" {
			fmt.Fprintf(&text, ": %s", strings.Map(harmless, detail))
		}
		text.WriteString("\n" + labelled("output", more))
		if finding.Forfeit != nil {
			text.WriteString(Evidence(finding.Forfeit))
		}
		text.WriteString(labelled("mend", finding.Mend))
	}
	return text.String()
}

// Evidence returns the lines that go under a bot's fault.
func Evidence(forfeit *env.Forfeit) string {
	return labelled("request", forfeit.Request) + labelled("reply", forfeit.Reply) + labelled("stderr", forfeit.Stderr)
}

func labelled(label, value string) string {
	var text strings.Builder
	for line := range strings.Lines(strings.TrimSpace(value)) {
		fmt.Fprintf(&text, "%8s %-8s %s\n", "", label, strings.Map(harmless, strings.TrimRight(line, "\r\n")))
		label = ""
	}
	return text.String()
}
