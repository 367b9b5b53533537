from zodiak.cli import main

raise SystemExit(main())
