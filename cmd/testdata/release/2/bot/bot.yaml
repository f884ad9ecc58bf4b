version: 1
run: sh bot.sh
