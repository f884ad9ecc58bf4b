// The race detector would only make these slower.
//go:build !race

package bot

import (
	"slices"
	"testing"
)

const javaBot = `import java.util.regex.*;
public class Bot {
	public static void main(String[] args) throws Exception {
		var in = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
		for (String line; (line = in.readLine()) != null; ) {
			Matcher id = Pattern.compile("\"id\":(\\d+)").matcher(line);
			id.find();
			System.out.println("{\"id\":" + id.group(1) + ",\"name\":\"java\",\"action\":\"hold\"}");
		}
	}
}`

const javaScriptBot = `require("readline").createInterface({input: process.stdin}).on("line", (line) =>
	console.log(JSON.stringify({id: JSON.parse(line).id, name: "js", action: "hold"})));`

// goBot imports little, as each build starts without Go's cache.
const goBot = `package main

import "syscall"

func main() {
	line := make([]byte, 1<<16)
	for n, _ := syscall.Read(0, line); n > 0; n, _ = syscall.Read(0, line) {
		end := 0
		for line[end] != ',' {
			end++
		}
		syscall.Write(1, append(line[:end], ",\"name\":\"go\",\"action\":\"hold\"}\n"...))
	}
}`

func TestLanguagesRunConfined(t *testing.T) {
	written := func(manifest, name, source string) func() (*Archive, error) {
		return func() (*Archive, error) { return ReadZip(zipOf(t, "bot.yaml", manifest, name, source)) }
	}
	for tool, pack := range map[string]func() (*Archive, error){
		"python3": func() (*Archive, error) { return Pack("../../docs/starters/python") },
		"cc":      func() (*Archive, error) { return Pack("../../docs/starters/c") },
		"node":    written("run: node bot.js", "bot.js", javaScriptBot),
		"javac":   written("build: javac Bot.java\nrun: java Bot", "Bot.java", javaBot),
		"go":      written("build: go build -gcflags='all=-N -l' -o bot bot.go\nrun: ./bot", "bot.go", goBot),
	} {
		t.Run(tool, func(t *testing.T) {
			if !slices.ContainsFunc([]string{"/usr/bin/", "/usr/local/bin/", "/usr/local/go/bin/"}, func(folder string) bool {
				return isFile(folder + tool)
			}) || testing.Short() {
				t.Skip("it needs the tool among the system's, and no -short")
			}
			archive, err := pack()
			agent := submit(t, archive, err).NewAgent(Clock{})
			defer agent.Close()
			for n := range 2 {
				if _, forfeit := playBot(t, agent, n); forfeit != nil {
					t.Fatal(forfeit, forfeit.Stderr)
				}
			}
		})
	}
}
