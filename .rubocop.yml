AllCops:
  TargetRubyVersion: 3.1
  NewCops: enable
  SuggestExtensions: false
  Exclude:
    - '{build,dist,fixtures,node_modules,tests}/**/*'

# The walks branch on the kinds of node, so their size says little of how hard they are to read.
Metrics:
  Enabled: false
