# Tests every push and pull request, and publishes dist/site from main to GitHub Pages.
# docs/publishing.md has the one setting that the repository needs.
name: Pages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# Runs of one branch queue, so an older site never replaces a newer one.
concurrency:
  group: pages-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # On Debian, make installs the compilers and the three browsers by itself.
    container:
      image: node:20-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # The container's user does not own the checkout, and git would refuse to list its files.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make wasm-is-current
      - run: make test

  build:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - id: pages
        uses: actions/configure-pages@v6
      - run: make dist
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
