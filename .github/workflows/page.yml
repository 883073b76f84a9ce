# Publishes the web page, and nothing else of the kit. See docs/page.md.
name: page

on:
  workflow_dispatch:

permissions:
  contents: read

concurrency: page

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - name: Write the page, with its own copy of Pyodide
        run: |
          prf-lesson page build/site --pyodide pyodide --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          npm install --prefix build --no-save --ignore-scripts pyodide@314.0.8
          mkdir build/site/pyodide
          cp build/node_modules/pyodide/{pyodide.mjs,pyodide.asm.*,pyodide-lock.json,python_stdlib.zip} build/site/pyodide
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
