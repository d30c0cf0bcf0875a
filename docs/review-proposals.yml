# A GitHub Actions workflow that reviews each proposal that a pull request adds or changes,
# and each that builds on one that it changes or deletes.
# Copy it to .github/workflows/, and set the three values under env. If your copy of Epochal is
# private, add a secret EPOCHAL_TOKEN that can read it.
name: Review proposals

# A proposal is code: keep this on pull_request, which gives a fork no secrets.
on:
  pull_request:
    paths: ["proposals/**.tla"]
  # Pull requests share only a cache that the default branch has filled.
  push:
    branches: [main]

permissions:
  contents: read

env:
  PROPOSALS: proposals # the folder named under paths, above
  EPOCHAL_REPOSITORY: your-org/epochal
  EPOCHAL_REF: main

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/checkout@v4
        id: epochal
        with:
          repository: ${{ env.EPOCHAL_REPOSITORY }}
          ref: ${{ env.EPOCHAL_REF }}
          token: ${{ secrets.EPOCHAL_TOKEN || github.token }}
          path: .epochal
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/cache@v4
        id: cache
        with:
          path: |
            ~/.cache/epochal
            ~/.m2/repository
          key: epochal-${{ steps.epochal.outputs.commit }}

      - name: Install Epochal
        run: |
          make -C .epochal install PREFIX="$RUNNER_TEMP/epochal"
          echo "$RUNNER_TEMP/epochal/bin" >> "$GITHUB_PATH"

      - name: Search today's rules for the cache
        if: github.event_name == 'push' && steps.cache.outputs.cache-hit != 'true'
        run: epochal check

      # Any status but 0 fails the job, so "no verdict" never passes.
      - name: Review
        if: github.event_name == 'pull_request'
        shell: bash
        run: |
          declare -A affected=()
          # Through a file, since bash ignores the failure of a command inside <( ).
          list=$(mktemp)
          git diff -z --name-only --no-renames HEAD^ HEAD -- "$PROPOSALS/*.tla" > "$list"
          mapfile -d '' found < "$list"
          while ((${#found[@]})); do
            next=()
            for file in "${found[@]}"; do
              [ -z "${affected["$file"]:-}" ] || continue
              affected["$file"]=1
              # Any file that has the module's name may build on it. One too many costs only time.
              git grep -zlwF -e "$(basename "$file" .tla)" -- "$PROPOSALS/*.tla" > "$list" || [ $? = 1 ]
              mapfile -d '' -O "${#next[@]}" next < "$list"
            done
            found=("${next[@]}")
          done
          status=0
          reviewed=0
          for proposal in "${!affected[@]}"; do
            [ -f "$proposal" ] || continue
            reviewed=$((reviewed + 1))
            out="epochal-out/${proposal%.tla}"
            mkdir -p "$out"
            epochal review --out "$out" --junit-xml "$out/review.xml" --format markdown -- "$proposal" \
              > "$out/review.md" 2> "$out/errors.txt" || status=$?
            # Without a blank line, Markdown would run each verdict into the review before it.
            { cat "$out/review.md"; grep '^epochal:' "$out/errors.txt" | sed 's/^/    /' || true; printf '\n\n---\n\n'; } \
              >> "$GITHUB_STEP_SUMMARY"
            # This run finds every scope in the cache.
            epochal review --out "$out" --format html -- "$proposal" > "$out/review.html" || status=$?
          done
          if ((reviewed == 0)); then
            echo "Nothing was reviewed: no proposal under $PROPOSALS/ was added or changed." | tee -a "$GITHUB_STEP_SUMMARY"
            exit 3
          fi
          exit "$status"

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: reviews
          path: epochal-out
