samples:
  - { arguments: [order], output: ok }
behaviour:
  - { name: empty, arguments: [empty], output: ok }
  - { name: copies, arguments: [copies], output: ok }
  - { name: many, arguments: [many], output: ok }
memory:
  - { name: order, arguments: [order], output: ok }
  - { name: many, arguments: [many], output: ok }
