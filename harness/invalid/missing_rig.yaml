expect: [finite]
