# Shared by the scripts in this folder.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

# build_jar CHECKOUT MODULE JAR: builds the jar unless it is newer than every source file.
build_jar() {
  local checkout=$1 module=$2 jar=$1/$2/target/$3
  if [[ ! -f $jar || -n $(cd "$checkout" &&
    find pom.xml impl "$module" -name target -prune -o -type f -newer "$jar" -print -quit) ]]; then
    echo "Building $3" >&2
    mvn --batch-mode --quiet -f "$checkout/pom.xml" -pl "$module" -am -Dmaven.test.skip package >&2 ||
      exit 2
  fi
}

# run_jar MODULE JAR ARGUMENTS...
run_jar() {
  build_jar "$root" "$1" "$2"
  exec "$java" -jar "$root/$1/target/$2" "${@:3}"
}
