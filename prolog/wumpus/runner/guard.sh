# Clears up after a submission whose scratch folder is $1: when it is told `end`, or when its pipe
# breaks because the grader was killed. Until then it is told each process group in turn.
while read -r line && [ "$line" != end ]; do group=$line; done
[ -n "$group" ] && kill -9 "-$group"
# A process that left its group still has the scratch folder as its home.
for file in $(grep -lsxzF "HOME=$1" /proc/[0-9]*/environ); do
    file=${file#/proc/}
    kill -9 "${file%/environ}"
done
rm -rf "$1"
