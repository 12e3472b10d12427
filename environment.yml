# From the root of a clone: conda env create -f environment.yml
name: geomlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - numpy>=2.0
  # The course. matplotlib-base is matplotlib without Qt.
  - anywidget>=0.9
  - ipykernel>=6.29
  - ipython>=8.18
  - ipywidgets>=8.1
  - jupyterlab>=4.5,<4.8
  - matplotlib-base>=3.10
  - pillow>=10.1
  - psutil>=5.9
  - tqdm>=4.66
  # The tests
  - beautifulsoup4>=4.12
  - hatchling>=1.27
  - hypothesis>=6.100
  - mypy>=1.15
  - nbclient>=0.10
  - nbval>=0.11
  - pytest>=8.2
  - pytest-xdist>=3.6
  - python-build>=1.2
  - sympy>=1.13
  # geomlib itself, which brings Playwright for Python
  - pip
  - pip:
      - --editable .[test]
