package web

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sandtable/sandtable/env"
)

// TestTakeThePictures saves the pictures of the manual whose folder SANDTABLE_PICTURES names.
func TestTakeThePictures(t *testing.T) {
	folder := os.Getenv("SANDTABLE_PICTURES")
	if folder == "" {
		t.Skip("set SANDTABLE_PICTURES to a folder")
	}
	for name, pose := range map[string]func(*tab){"evolution": poseAShot, "review": poseAReview, "tabletop": poseOrders} {
		t.Run(name, func(t *testing.T) {
			b := visit(launch(t), newSite(t, seeded, func(c *Config) { c.Player = youAndTheScript[0] }))
			b.do(chromedp.EmulateViewport(1366, 768))
			defer b.do(chromedp.EmulateViewport(1280, 720))
			b.text(`localStorage.removeItem("pace")`)
			pose(b)
			b.photograph(filepath.Join(folder, "images", name+".png"))
		})
	}
	b := visit(launch(t), newSite(t, seeded))
	b.do(chromedp.EmulateViewport(750, 500))
	defer b.do(chromedp.EmulateViewport(1280, 720))
	for picture, task := range rulebookPictures {
		game := picture[:strings.LastIndex(picture, "-")]
		m := b.exercise(lessonKind, game, picture[len(game)+1:])
		for range task {
			m.do("play", m.Guide.Answer)
		}
		b.goTo("#/game/" + m.id())
		await[bool](b, `!!document.querySelector(".show-me")`)
		b.text(`document.querySelector(".stage").style.gridTemplate = '"arena" 100vh / 100vw'`)
		b.text(`document.querySelector(".arena .board").style.left = 0`)
		b.text(`document.querySelectorAll(".stage > :not(.arena, .dock), .controls").forEach((e) => { e.hidden = true })`)
		b.promise(painted)
		b.text(`document.querySelector(".show-me").click()`)
		await[bool](b, `(document.querySelector(".bubble .choices").hidden = true)`)
		b.photograph(filepath.Join(folder, "rules", "pictures", picture+".png"))
	}
}

// rulebookPictures names each as GAME-LESSON, with the task whose answer it shows, from 0.
var rulebookPictures = map[string]int{
	"evolution-move": 1, "evolution-shoot": 0, "evolution-armour": 0, "world-at-war-command": 0, "world-at-war-pin": 1,
	"acw-advance": 0, "acw-volley": 1, "acw-flank": 0, "battle-move": 1, "battle-attack": 1, "battle-jet": 0,
	"blitzkrieg-march": 1, "blitzkrieg-shoot": 2, "blitzkrieg-assault": 0,
}

var youAndTheScript = [2]string{"You", "Script"}

// poseAShot aims the first of Blue's shots, after the first turn, that is expected to kill.
func poseAShot(b *tab) {
	shot := regexp.MustCompile(`^shoot (\d+) at (\S+)$`)
	telling := func(o env.Odds) bool { return o.Label == "expected kills" && o.Value > 1 }
	for referee := range positions(b.t, must(catalogue.Open("evolution", []string{"armoured", "regulars"})), 0) {
		view := referee.View(referee.Seat())
		for entry := range view.Menu() {
			m := shot.FindStringSubmatch(view.Text(entry))
			if m != nil && view.Seat() == 0 && sceneOf(view).Turn > 1 && slices.ContainsFunc(env.Try(view, m[0]).Odds, telling) {
				b.goTo("#/game/" + b.savePosition(referee, [2]string{Person, "scripted"}, youAndTheScript))
				b.perform(fmt.Sprintf("unit %s; tool shoot; at %s; odds", m[1], m[2]))
				b.press("[data-tab=Log]", "")
				return
			}
		}
	}
	b.t.Fatal("Blue has no such shot")
}

func poseAReview(b *tab) {
	var last *env.Referee
	for last = range positions(b.t, must(catalogue.Open("evolution", nil)), 0) {
		continue
	}
	id := b.savePosition(last, [2]string{Person, Person}, [2]string{"Player 1", "Player 2"})
	b.send("records/game-"+id+"/review", nil)
	b.goTo("#/review/game-" + id)
	b.press(".mistake", "moves")
	b.shows(".flag", "Better")
}

// poseOrders points at one model's order, in the first move of a Red squad.
func poseOrders(b *tab) {
	m := b.beginOnATable("evolution", Person, "scripted")
	squadMoves := func(i instruction) bool {
		return i.Seat == 1 && len(i.Changes) > 4 && i.Changes[0].From != nil && i.Changes[0].To != nil
	}
	for !slices.ContainsFunc(m.Table.Orders, squadMoves) {
		if m.Table.Throw != nil {
			m.roll("")
		} else {
			m.step()
		}
	}
	b.goTo("#/game/" + m.id())
	b.press(".change", "")
	b.shows(".label.length", "")
}
