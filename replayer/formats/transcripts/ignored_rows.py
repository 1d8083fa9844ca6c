"""Types of row that make no entry, and no warning either.

Each is bookkeeping, a setting, a standing instruction, or a copy of what another row holds.
"""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


CLAUDE_ROWS = _names("""
    agent-color agent-name agent-setting ai-title attribution-snapshot bridge-session
    content-replacement continued-in custom-title file-history-delta file-history-snapshot
    fork-context-ref last-prompt mode permission-mode pr-link progress queue-operation summary tag
    task-summary worktree-state
""")

CLAUDE_NOTICES = _names("""
    agents_killed away_summary bridge_status informational memory_saved microcompact_boundary
    model_fallback scheduled_task_fire stop_hook_summary turn_duration
""")
"""Subtypes of `system` rows. These do make an entry if they have a text."""

CLAUDE_ATTACHMENTS = _names("""
    agent_listing_delta agent_mention auto_mode auto_mode_exit budget_usd command_permissions
    compact_file_reference critical_system_reminder date_change deferred_tools_delta diagnostics
    directory dynamic_skill edited_text_file file goal_status hook_blocking_error hook_cancelled
    hook_non_blocking_error hook_permission_decision hook_success invoked_skills
    mcp_instructions_delta nested_memory opened_file_in_ide output_style plan_file_reference
    plan_mode plan_mode_exit plan_mode_reentry selected_lines_in_ide skill_listing task_reminder
    todo_reminder token_usage total_tokens_reminder ultrathink_effort
""")

CODEX_ROWS = _names("""
    inter_agent_communication_metadata retained_context security_risk_score session_meta
    turn_context world_state
""")

CODEX_ITEMS = _names("""
    additional_tools compaction compaction_summary compaction_trigger configuration_update
    context_compaction ghost_snapshot
""")

CODEX_EVENTS = _names("""
    agent_message agent_reasoning agent_reasoning_raw_content collab_agent_interaction_end
    collab_agent_spawn_end collab_close_end collab_resume_end collab_waiting_end context_compacted
    dynamic_tool_call_request dynamic_tool_call_response entered_review_mode exec_command_end
    exited_review_mode guardian_assessment image_generation_end mcp_tool_call_end
    sub_agent_activity task_complete task_started thread_goal_updated thread_name_updated
    thread_settings_applied token_count turn_aborted turn_complete turn_started undo_completed
    user_message view_image_tool_call web_search_end
""")

CODEX_COMPLETED_ITEMS = _names("""
    AgentMessage CollabAgentToolCall CommandExecution ContextCompaction DynamicToolCall
    EnteredReviewMode ExitedReviewMode Extension FunctionCallOutput HookPrompt ImageGeneration
    ImageView McpToolCall Plan Reasoning Sleep SubAgentActivity UserMessage WebSearch
""")

KIMI_ROWS = _names("""
    agent.input.cancelled agent.input.drained agent.input.notified agent.input.reminded
    agent.input.steered agent.input.submitted agent.message.appended agent.notifications.drained
    agent.queue.drained agent.switched agent.turn.ended agent.turn.started background.stop
    changeNotifier.snapshot context.undone cron.add cron.cursor cron.delete
    file_history.checkpoint file_history.tracked full_compaction.begin full_compaction.cancel
    full_compaction.complete goal.account_usage goal.clear goal.continuation goal.create goal.update
    interaction.request interaction.resolved interruptionReminder.recorded llm.request
    llm.tools_snapshot mcp.server_failed mcp.tools_discovered metadata micro_compaction.apply
    permission.record_approval_result permission.set_mode plan.revision plan_mode.cancel
    plan_mode.enter plan_mode.exit plugin.session_start prompt.aborted prompt.accepted
    prompt.completed prompt.steered runtime.set_binding subagent.cancelled subagent.completed
    subagent.failed subagent.started swarm_mode.enter swarm_mode.exit task.started task.terminated
    task.waitDelivered token_counting.measured token_counting.rebased token_counting.truncated
    token_counting.turn_recorded tools.register_user_tool tools.reset_active_tools
    tools.set_active_tools tools.unregister_user_tool tools.update_store tower_mode.enter
    tower_mode.exit turn.cancel turn.ended turn.prompt turn.steer turn.step.interrupted
""")
