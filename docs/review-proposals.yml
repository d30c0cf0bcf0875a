# A GitHub Actions workflow that reviews each proposal that a pull request adds or changes.
# Copy it to .github/workflows/, and set the three values under env.
name: Review proposals

# A proposal is code: keep this on pull_request, which gives a fork no secrets.
on:
  pull_request:
    paths: ["proposals/**.tla"]

permissions:
  contents: read

env:
  PROPOSALS: proposals # the folder named under paths, above
  EPOCHAL_REPOSITORY: your-org/epochal
  EPOCHAL_REF: main

jobs:
  review:
    runs-on: ubuntu-latest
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
          path: .epochal
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/epochal
            ~/.m2/repository
          key: epochal-${{ steps.epochal.outputs.commit }}

      - name: Install Epochal
        run: |
          make -C .epochal install PREFIX="$RUNNER_TEMP/epochal"
          echo "$RUNNER_TEMP/epochal/bin" >> "$GITHUB_PATH"

      # Any status but 0 fails the job, so "no verdict" never passes.
      - name: Review
        shell: bash
        run: |
          git diff -z --name-only --diff-filter=d HEAD^ HEAD -- "$PROPOSALS/*.tla" > "$RUNNER_TEMP/changed"
          mapfile -d '' changed < "$RUNNER_TEMP/changed"
          status=0
          for proposal in "${changed[@]}"; do
            out="epochal-out/${proposal%.tla}"
            mkdir -p "$out"
            epochal review --out "$out" --junit-xml "$out/review.xml" --format markdown -- "$proposal" \
              >> "$GITHUB_STEP_SUMMARY" || status=$?
            # This run finds every scope in the cache.
            epochal review --out "$out" --format html -- "$proposal" > "$out/review.html" || status=$?
          done
          exit "$status"

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: reviews
          path: epochal-out
