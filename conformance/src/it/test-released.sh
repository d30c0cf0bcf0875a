#!/usr/bin/env bash
# Builds the released commit, and sees that what was made with it works with today's jar.
set -euo pipefail
released=546f34b
repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
old=$work/conformance/target/epochal.jar
new=$repository/conformance/target/epochal.jar

git -C "$repository" archive $released | tar -x -C "$work"
cp -r "$repository/conformance/src/it/released" "$work/user"
make -s -C "$work" build
cd "$work/user"

echo "The Java types"
mvn -B -q package japicmp:cmp "-Dreleased.jar=$old" "-Dcurrent.jar=$new"

echo "An engine that was compiled against them, and a store that they wrote"
mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies -DoutputDirectory=junit
javac -cp "$old:junit/*" -d classes OutsideEngine.java
javac -cp "$new:junit/*" -d recompiled OutsideEngine.java
java -cp "classes:$old:junit/*" OutsideEngine write store
java -cp "classes:$new:junit/*" OutsideEngine check store

echo "The released spec"
for command in check review; do
  java -jar "$new" $command --spec "$work/spec" --scope two-leaders >said && grep -q 'effect, locks' said ||
    { cat said && echo "test-released: $command failed, or did not name the promises that the spec lacks" && exit 1; }
done
java -jar "$new" verify --simulate --behaviours 2 --length 30 --spec "$work/spec" >said || { cat said && exit 1; }

echo "test-released: passed"
