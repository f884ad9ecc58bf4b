while read -r line; do
	id=${line#*\"id\":}
	echo "{\"id\":${id%%,*},\"name\":\"shell\",\"action\":\"hold\"}"
done
