# Replace inquest.example.com with the gateway's public address, then create an app from this.
display_information:
  name: inquest
  description: Investigates your code, and checks every citation.
features:
  bot_user:
    display_name: inquest
    always_online: true
  slash_commands:
    - command: /deep-planning
      url: https://inquest.example.com/hooks/chat/slack
      description: Investigate a problem, and post the cited report
      usage_hint: PROBLEM, or --status, --cancel, --help
      should_escape: false
    - command: /thinkdeep
      url: https://inquest.example.com/hooks/chat/slack
      description: Take one step of an investigation
      usage_hint: --step TEXT --findings TEXT
      should_escape: false
    - command: /inquest
      url: https://inquest.example.com/hooks/chat/slack
      description: Add to a run, or ask about its report
      usage_hint: MESSAGE
      should_escape: false
oauth_config:
  scopes:
    bot:
      - commands
      - chat:write
      # For mentions, and replies in a run's thread.
      - channels:history
      - groups:history
settings:
  event_subscriptions:
    request_url: https://inquest.example.com/hooks/chat/slack
    bot_events:
      - message.channels
      - message.groups
  interactivity:
    is_enabled: true
    request_url: https://inquest.example.com/hooks/chat/slack
  socket_mode_enabled: false
  token_rotation_enabled: false
