# Shared by the scripts in this folder.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

# build_jar CHECKOUT MODULE JAR: builds the jar unless it is newer than every source file.
build_jar() {
  local checkout=$1 module=$2 jar=$1/$2/target/$3
  if [[ ! -f $jar || -n $(cd "$checkout" &&
    find . -name target -prune -o \( -name pom.xml -o -path '*/src/main/*' \) -newer "$jar" -print -quit) ]]; then
    echo "Building $3" >&2
    "$root/mvnw" --batch-mode --quiet -f "$checkout/pom.xml" -pl "$module" -am -Dmaven.test.skip package >&2 ||
      exit 2
  fi
}

# run_jar MODULE JAR ARGUMENTS...
run_jar() {
  build_jar "$root" "$1" "$2"
  exec "$java" -jar "$root/$1/target/$2" "${@:3}"
}

# jdk25: prints the home of a JDK 25, from JDK25_HOME or JAVA_HOME, or from the usual folder.
jdk25() {
  local home
  for home in "${JDK25_HOME:-}" "${JAVA_HOME:-}" /usr/lib/jvm/*; do
    if grep -qs '^JAVA_VERSION="25' "$home/release"; then
      echo "$home"
      return
    fi
  done
  echo "error: no JDK 25 found; set JDK25_HOME" >&2
  return 2
}
