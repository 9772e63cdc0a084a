# Publishes the site. In the repository's settings, set the source of Pages to GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
    # Between releases pkg/ differs from the ledger, and `npm run site` rejects it.
    paths: [releases.json]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          # Each release's files are read from the git history.
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      # pkg/ is committed, so nothing is installed or compiled.
      - run: npm run site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
