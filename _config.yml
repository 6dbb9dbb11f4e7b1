# Jupyter Book settings. docs/publishing.md explains the build.
title: Regression Trees and the Response Scale
project: Regression Trees and the Response Scale
author: The authors of Regression Trees and the Response Scale
copyright: "2026"
logo: _static/logo.svg

only_build_toc_files: true
exclude_patterns: [".*", "*.md", benchmarks, dist, docs, publish, tests, treelib]

execute:
  execute_notebooks: "off" # publish the saved outputs, which nbval has checked

parse:
  myst_enable_extensions: [amsmath, dollarmath] # only what JupyterLab shows too

html:
  favicon: _static/logo.svg

latex:
  use_jupyterbook_latex: false

sphinx:
  recursive_update: true
  extra_extensions: [sphinx-mathjax-offline, sphinx.ext.autodoc]
  local_extensions:
    publish.extension: .
  config:
    language: en
    myst_heading_anchors: 3
    nb_render_markdown_format: myst # or maths in a Markdown output stays raw
    html_theme_options:
      navbar_persistent: [] # or the phone menu is dead and desktops show two search boxes
