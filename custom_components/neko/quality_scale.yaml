rules:
  # Bronze
  action-setup: done
  appropriate-polling:
    status: done
    comment: >-
      The server's health is polled every 30 s, and every 5 s while something is not ready. The
      current activity is read from Neko's own database at its platforms' default intervals.
  brands:
    status: done
    comment: The icon ships in `brand/`.
  common-modules: done
  config-flow-test-coverage: done
  config-flow: done
  dependency-transparency: done
  docs-actions: done
  docs-conditions:
    status: exempt
    comment: Neko has no conditions.
  docs-high-level-description: done
  docs-installation-instructions: done
  docs-removal-instructions: done
  docs-triggers:
    status: exempt
    comment: Neko has no triggers of its own. Its events are documented.
  entity-event-setup: done
  entity-unique-id: done
  has-entity-name: done
  runtime-data: done
  test-before-configure: done
  test-before-setup:
    status: exempt
    comment: >-
      Home commands need no server, so set-up succeeds without one. A repair says that it is down,
      and a refused key starts reauthentication.
  unique-config-entry: done

  # Silver
  action-exceptions: done
  config-entry-unloading: done
  docs-configuration-parameters: done
  docs-installation-parameters: done
  entity-unavailable: done
  integration-owner:
    status: todo
    comment: The manifest names no code owner until `scripts/set-project` is run.
  log-when-unavailable: done
  parallel-updates: done
  reauthentication-flow: done
  test-coverage: done

  # Gold
  devices: done
  diagnostics: done
  discovery-update-info: done
  discovery: done
  docs-data-update: done
  docs-examples: done
  docs-known-limitations: done
  docs-supported-devices: done
  docs-supported-functions: done
  docs-troubleshooting: done
  docs-use-cases: done
  dynamic-devices:
    status: done
    comment: A satellite is discovered while Neko runs, and is added once it has been paired.
  entity-category: done
  entity-device-class: done
  entity-disabled-by-default:
    status: exempt
    comment: No entity is noisy. Each changes only with a turn, a setting, a link or an entry.
  entity-translations: done
  exception-translations: done
  icon-translations: done
  reconfiguration-flow: done
  repair-issues: done
  stale-devices:
    status: exempt
    comment: Each satellite is a subentry, and its device goes when that is deleted.

  # Platinum
  async-dependency:
    status: todo
    comment: "`ddgs`, which is installed only for DuckDuckGo searches, blocks, and runs in the executor."
  inject-websession:
    status: todo
    comment: Neko's own clients use Home Assistant's session. `ddgs` and `atproto` cannot be given it.
  strict-typing: done
