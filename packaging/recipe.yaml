package:
  name: id3-rules
  version: ${{ env.get("ID3_VERSION") }}

source:
  path: ..

build:
  script: python -m pip install --no-build-isolation --no-deps --verbose .

requirements:
  build:
    - gxx_linux-64
    - sysroot_linux-64 2.28.*
    - cmake
    - ninja
    - pkg-config
  host:
    - python
    - pip
    - scikit-build-core
    - nanobind
    - cli11
    - eigen
    - expat
    - fast_float
    - fmt
    - libabseil
    - libarchive
    - libhwy
    - libiconv
    - libutf8proc
    - nlohmann_json
    - tbb-devel
    - zlib
  run:
    - python
    - numpy >=1.24

tests:
  - script:
      - id3 train data/play_tennis.csv | grep 'IF Outlook = Overcast'
      - python -c "import id3_rules, polars; assert len(id3_rules.train(polars.read_csv('data/play_tennis.csv')).rules) == 5"
    files:
      source:
        - data/play_tennis.csv
    requirements:
      run:
        - polars

about:
  summary: Decision trees, rule lists and scorecards that a person can read, edit and ship
  license: MIT
  license_file: LICENSE
