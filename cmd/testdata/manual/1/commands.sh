# The commands of the first release's manual, with fewer games. The files beside this are its programs and examples, and
# must keep working as they are. It runs in a copy of this folder, with CHECKOUT set to the repository.
set -euo pipefail

sandtable games
sandtable match evolution neural scripted --games 2
sandtable balance evolution/town --games 2
for file in {acw,battle,blitzkrieg,connect4,evolution,pig,world-at-war}-*.yaml; do sandtable check "$file"; done

# Agents
for agent in scripted level1 level2 level3 level4 level5; do sandtable league add $agent $agent --db levels.db; done
sandtable league run pig --db levels.db --games 30
sandtable league export --db levels.db --format json >levels.json
sandtable tactics evolution --agent level1
echo '["4","4","3"]' | sandtable analyze connect4 --agent neural:sims=1000
echo '[{"action":"roll","dice":[6]}]' | sandtable analyze pig
sandtable match evolution scripted scripted --games 2 --records games
cp games/game-000001.json game.json
sandtable replay game.json
echo '{"record":"game.json","step":40}' | sandtable analyze evolution
sandtable tune pig --out mine.json --games 200 --seed 2
sandtable match pig scripted scripted:script=mine.json

# Bots and leagues
cp bots/starter.py red.py
cp red.py green.py
go build -o blue bots/starter.go
sandtable check-bot pig "exec:python3 red.py"
sandtable check-bot pig exec:./blue
sandtable league add yardstick scripted
sandtable league add red 'exec:python3 red.py'
sandtable league add green 'exec:python3 green.py'
sandtable league add blue 'exec:./blue'
sandtable league run pig --games 24
sandtable league run pig --schedule ladder --more 4
sandtable league table
sandtable league retire green
sandtable league export --out standings.html
sandtable league game 17 | sandtable replay -
sandtable match pig exec:./blue random --sprt 0,100

# Training
sandtable train pig --out runs/a --games 20 --seed 7 --settings training-1.yaml
sandtable train pig --out runs/a --time 100ms
sandtable train pig-1.yaml --from shipped --against scripted --games 20
sandtable train pig --from runs/a/model.safetensors --settings second-stage.yaml --out runs/a-2 --games 20

# Python
sandtable dataset battle mcts:sims=4 scripted --games 4 --seed 1 --out games.npz
for program in datasets-1.py python-*.py learn.py; do python "$program" </dev/null; done
sandtable league add script scripted --db ladder.db
sandtable league add my-bot "exec:python bot.py weights.npy" --db ladder.db
sandtable league add my-model neural:sims=0,model=mine.safetensors --db ladder.db
sandtable league run connect4 --db ladder.db --games 12 --seed 1 --json | grep -v '"forfeits":{"'

# Go
cd hog
cp "$CHECKOUT/go.sum" .
go mod edit -replace "github.com/sandtable/sandtable=$CHECKOUT"
go mod tidy
go test .
go run ./environments
go build -buildvcs=false -ldflags=-w -o program .
./program train hog --games 20
./program match hog neural:model=runs/hog/model.safetensors random --games 2
